// The choices that settle a refused grid, and those that the user has made.

import { find, make } from "./dom.js";
import { listed, withSymbols } from "./legend.js";
import { MARKERS } from "./painting.js";

/** @typedef {import("./draft.js").Request} Request */

/** @type {Record<string, ((value: any) => string) | undefined>} */
const WORDS = {
  skip_rows: (count) => (count ? `Drop ${count === 1 ? "the first line" : `the first ${count} lines`}` : "Keep every line"),
  skip_cols: (count) => (count ? `Drop ${count === 1 ? "the first column" : `${count} columns`}` : "Keep every column"),
  cols: (count) => `A row has ${count} ${count === 1 ? "cell" : "cells"}`,
  numbers: () => "The numbers are costs",
  start: ({ row, col }) => `The start is at ${row},${col}`,
  goal: ({ row, col }) => `The goal is at ${row},${col}`,
  rogue: ({ row, col }) => `The rogue is at ${row},${col}`,
  legend: (legend) =>
    Object.entries(legend)
      .map(([role, symbols]) => (role === "other" ? `Others: ${symbols}` : `${listed(symbols).map(nameOf).join(", ") || "Nothing"}: ${role}`))
      .join("; "),
};

/** @type {(symbol: string) => string} */
const nameOf = (symbol) => (symbol === " " ? "Space" : `“${symbol}”`);

/**
 * @param {Request} fields
 * @returns {string}
 */
const describe = (fields) =>
  Object.entries(fields)
    .map(([field, value]) => WORDS[field]?.(value) ?? field)
    .join(". ");

/**
 * What to ask for each value that only the user knows, and how to make fields of the answer.
 * @param {Request} choice
 * @returns {{ label: string, pattern: string, fill: (text: string) => Request }[]}
 */
function blanksIn(choice) {
  const [role] = Object.entries(choice.legend ?? {}).find(([, symbols]) => symbols === null) ?? [];
  if (role) return [{ label: `Your symbol for the ${role}`, pattern: ".+", fill: (text) => ({ legend: { [role]: [text] } }) }];
  if (choice.cols === null) return [{ label: "Cells in a row", pattern: "\\d+", fill: (text) => ({ cols: Number(text) }) }];
  return ["start", "goal"]
    .filter((end) => choice[end] === null)
    .map((end) => ({
      label: `The ${end}, as row,column from 0`,
      pattern: "\\d+, *\\d+",
      fill: (text) => {
        const [row, col] = text.split(",").map(Number);
        return { [end]: { row, col } };
      },
    }));
}

export class Settling {
  /**
   * @param {HTMLElement} root
   * @param {import("./history.js").History} history
   * @param {import("./solving.js").Solver} solver
   */
  constructor(root, history, solver) {
    this.history = history;
    this.solver = solver;
    this.choices = find(root, ".choices", HTMLElement);
    this.settledRow = find(root, ".settled-row", HTMLElement);
    find(this.settledRow, "button", HTMLButtonElement).addEventListener("click", () => {
      history.change({ settled: {}, paint: history.latest.paint.filter(({ role }) => !MARKERS.includes(role)) });
    });
  }

  /** A choice must not take effect unseen. */
  update() {
    const { settled, paint } = this.history.latest;
    const markers = paint.filter(({ role }) => MARKERS.includes(role)).map((marker) => [marker.role, marker]);
    const words = describe({ ...settled, ...Object.fromEntries(markers) });
    find(this.settledRow, "p", HTMLElement).textContent = `${words}.`;
    this.settledRow.hidden = !words;

    const { problem, isCurrent } = this.solver;
    if (isCurrent) this.choices.replaceChildren(...(problem?.settled_by ?? []).map((choice) => this.controlFor(choice)));
    // They may be about an earlier text.
    this.choices.inert = !isCurrent;
  }

  /**
   * @param {Request} choice
   * @returns {HTMLElement}
   */
  controlFor(choice) {
    const blanks = blanksIn(choice);
    if (!blanks.length) return make("button", { textContent: describe(choice), onclick: () => this.choose(choice) });
    const form = make("form", { className: "row" });
    const fillers = blanks.map(({ label, pattern, fill }) => {
      const input = make("input", { pattern, required: true, size: 8, autocomplete: "off" });
      form.appendChild(make("label", { textContent: `${label} ` })).append(input);
      return () => fill(input.value);
    });
    form.append(make("button", { textContent: "Use" }));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.choose(Object.assign({}, choice, ...fillers.map((fill) => fill())));
    });
    return form;
  }

  /**
   * A start or a goal becomes paint, just as if its brush had put it there.
   * @param {Request} choice
   */
  choose({ legend, start, goal, ...fields }) {
    const { settled, paint } = this.history.latest;
    const markers = this.solver.world.markersIn({ start, goal });
    this.history.change({
      settled: { ...settled, ...fields, ...(legend && { legend: withSymbols(settled.legend ?? {}, legend) }) },
      paint: [...paint.filter((each) => !markers.some(({ role }) => role === each.role)), ...markers],
    });
  }
}
