// Makes the drawing a board: its cells are picked by pointer or by keyboard.

import { find, make } from "./dom.js";
import { Layout } from "./layout.js";

/** @typedef {{ row: number, col: number }} Place */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const LONG_STRIDE = 10;

/**
 * @param {number} share
 * @returns {string}
 */
const percent = (share) => `${100 * share}%`;

export class Board {
  layout = new Layout({ rows: 1, cols: 1 });
  cursor = { row: 0, col: 0 };
  /** @type {Place[]} The cells of a drag that has not ended. */
  stroke = [];

  /**
   * @param {HTMLElement} root Lies over the drawing.
   * @param {(places: Place[]) => void} onStroke
   * @param {(place: Place) => boolean} isHandle Whether a finger on this cell drags, and does not scroll the page.
   */
  constructor(root, onStroke, isHandle) {
    this.root = root;
    this.cursorMark = find(root, ".cursor", HTMLElement);
    this.firstEndMark = find(root, ".first-end", HTMLElement);
    /** @type {(event: TouchEvent) => void} */
    const holdPage = (event) => {
      if (event.touches.length === 1 && isHandle(this.placeOf(event.touches[0]))) event.preventDefault();
    };
    root.addEventListener("touchstart", holdPage, { passive: false });
    root.addEventListener("pointerdown", (event) => {
      // A second finger means a pinch.
      if (!event.isPrimary) return this.cancelStroke();
      if (event.button !== 0) return;
      root.setPointerCapture(event.pointerId);
      this.cursor = this.placeOf(event);
      this.extendStroke(this.cursor);
    });
    root.addEventListener("pointermove", (event) => {
      if (this.stroke.length && event.isPrimary) this.extendStroke(this.placeOf(event));
    });
    root.addEventListener("pointerup", () => this.stroke.length && onStroke(this.endStroke()));
    root.addEventListener("pointercancel", () => this.cancelStroke());
    // The browser would otherwise start to drag any text that is selected, and cancel the stroke.
    root.addEventListener("dragstart", (event) => event.preventDefault());
    root.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      const stride = event.shiftKey ? LONG_STRIDE : 1;
      if (arrow) {
        this.moveCursor(this.layout.within(this.cursor.row + stride * arrow[0], this.cursor.col + stride * arrow[1]));
      } else if (event.key === "Enter" || event.key === " ") {
        this.addToStroke(this.cursor);
        onStroke(this.endStroke());
      } else {
        return;
      }
      event.preventDefault();
    });
  }

  /**
   * Covers the cells of a drawing, which lie one unit apart in its one scaled group.
   * @param {string} svg
   * @param {{ rows: number, cols: number }} size
   * @param {string} [moves]
   */
  cover(svg, size, moves) {
    const drawing = new DOMParser().parseFromString(svg, "image/svg+xml");
    const page = find(drawing, "svg", SVGSVGElement).viewBox.baseVal;
    const grid = find(drawing, "g[transform]", SVGGElement);
    const { a: scale, e: left, f: top } = grid.transform.baseVal.consolidate()?.matrix ?? new DOMMatrix();
    this.layout = new Layout(size, moves);
    Object.assign(this.root.style, {
      left: percent(left / page.width),
      top: percent(top / page.height),
      width: percent((scale * this.layout.width) / page.width),
      height: percent((scale * this.layout.height) / page.height),
    });
    this.moveCursor(this.layout.within(this.cursor.row, this.cursor.col));
    this.clearEndedStrokes();
    this.root.hidden = false;
  }

  hide() {
    this.root.hidden = true;
  }

  /** @param {Place} [place] */
  markFirstEnd(place) {
    this.firstEndMark.hidden = !place;
    if (place) this.position(this.firstEndMark, place);
  }

  /**
   * @param {PointerEvent | Touch} event
   * @returns {Place}
   */
  placeOf({ clientX, clientY }) {
    const { left, top, width, height } = this.root.getBoundingClientRect();
    return this.layout.placeAt(((clientX - left) / width) * this.layout.width, ((clientY - top) / height) * this.layout.height);
  }

  /**
   * Steps cell by cell along a straight line, since a quick drag skips many.
   * @param {Place} end
   */
  extendStroke(end) {
    const from = this.cursor;
    if (!this.stroke.length) this.addToStroke(from);
    const down = end.row - from.row;
    const across = end.col - from.col;
    let { row, col } = from;
    while (row !== end.row || col !== end.col) {
      // One side at a time, so that a wall has no gaps at its corners.
      const nextRowAt = (Math.abs(row - from.row) + 0.5) / Math.abs(down);
      const nextColAt = (Math.abs(col - from.col) + 0.5) / Math.abs(across);
      if (nextRowAt < nextColAt) row += Math.sign(down);
      else col += Math.sign(across);
      this.addToStroke({ row, col });
    }
    this.moveCursor(end);
  }

  /** @param {Place} place */
  addToStroke(place) {
    const mark = make("div", { className: "stroke" });
    this.position(mark, place);
    this.root.append(mark);
    this.stroke.push(place);
  }

  /**
   * Its marks stay until a drawing shows what it painted.
   * @returns {Place[]}
   */
  endStroke() {
    for (const mark of this.root.querySelectorAll(".stroke")) mark.classList.add("ended");
    return this.stroke.splice(0);
  }

  cancelStroke() {
    for (const mark of this.root.querySelectorAll(".stroke:not(.ended)")) mark.remove();
    this.stroke = [];
  }

  clearEndedStrokes() {
    for (const mark of this.root.querySelectorAll(".ended")) mark.remove();
  }

  /** @param {Place} place */
  moveCursor(place) {
    this.cursor = place;
    this.position(this.cursorMark, place);
    this.root.ariaLabel = `Cells, at row ${place.row}, column ${place.col}. The arrows move, ten cells with Shift, and Enter paints.`;
  }

  /**
   * @param {HTMLElement} mark
   * @param {Place} place
   */
  position(mark, place) {
    const [{ x, y }, { width, height }] = [this.layout.centreOf(place), this.layout];
    Object.assign(mark.style, {
      left: percent((x - 0.5) / width),
      top: percent((y - 0.5) / height),
      width: percent(1 / width),
      height: percent(1 / height),
    });
  }
}
