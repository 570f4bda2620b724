// Plays, pauses and scrubs a plan for many units.

import { find } from "./dom.js";

const TICKS_A_SECOND = 5;

export class Player {
  tick = 0;
  /** @type {number | undefined} The animation frame that is due, while it plays. */
  frame;
  /** @type {import("./solving.js").Solution | undefined} */
  solution;
  /** @type {SVGCircleElement[]} One for each unit. */
  dots = [];

  /**
   * @param {HTMLElement} root
   * @param {import("./history.js").History} _history
   * @param {import("./solving.js").Solver} solver
   * @param {import("./board.js").Board} board
   */
  constructor(root, _history, solver, board) {
    this.solver = solver;
    this.board = board;
    this.layer = board.root.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
    this.button = find(root, "[name=play]", HTMLButtonElement);
    this.slider = find(root, "[name=tick]", HTMLInputElement);
    this.count = find(root, ".tick-count", HTMLElement);
    this.button.addEventListener("click", () => (this.frame === undefined ? this.play() : this.pauseAt(Math.round(this.tick))));
    this.slider.addEventListener("input", () => this.pauseAt(this.slider.valueAsNumber));
  }

  /** @returns {number} */
  get ticks() {
    return this.solution?.answer.ticks ?? 0;
  }

  /** The drawing's own dots move by themselves, so it takes them out of the picture, and moves them itself. */
  update() {
    if (this.solver.shown === this.solution) return;
    this.solution = this.solver.shown;
    this.dots = [];
    if (this.solution?.svg && this.solution.answer.results) {
      const drawing = new DOMParser().parseFromString(this.solution.svg, "image/svg+xml");
      const units = find(drawing, "g[transform] > g:last-child", SVGGElement);
      for (const animation of units.querySelectorAll("animateTransform")) animation.remove();
      this.layer.replaceChildren(units);
      this.layer.setAttribute("viewBox", `0 0 ${this.board.layout.width} ${this.board.layout.height}`);
      this.dots = [...units.querySelectorAll("circle")];
      this.solver.panel.showPicture(new XMLSerializer().serializeToString(drawing));
    } else {
      this.layer.replaceChildren();
    }
    this.slider.max = String(this.ticks);
    this.slider.disabled = this.button.disabled = !this.ticks;
    this.pauseAt(0);
  }

  play() {
    const [firstTick, began] = [this.tick < this.ticks ? this.tick : 0, performance.now()];
    const advance = () => {
      const tick = firstTick + ((performance.now() - began) / 1000) * TICKS_A_SECOND;
      if (tick >= this.ticks) return this.pauseAt(this.ticks);
      this.frame = requestAnimationFrame(advance);
      this.show(tick);
    };
    advance();
  }

  /** @param {number} tick */
  pauseAt(tick) {
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
    this.frame = undefined;
    this.show(tick);
  }

  /** @param {number} tick It may lie between two. */
  show(tick) {
    this.tick = tick;
    this.button.textContent = this.frame === undefined ? "Play" : "Pause";
    this.slider.value = String(Math.round(tick));
    this.count.textContent = `${Math.round(tick)} of ${this.ticks}`;
    this.dots.forEach((dot, unit) => {
      const path = this.solution?.answer.results?.[unit].path ?? [];
      const [from, to] = [Math.floor(tick), Math.ceil(tick)].map((at) => this.board.layout.centreOf(path[Math.min(at, path.length - 1)]));
      dot.cx.baseVal.value = from.x + (to.x - from.x) * (tick % 1);
      dot.cy.baseVal.value = from.y + (to.y - from.y) * (tick % 1);
    });
  }
}
