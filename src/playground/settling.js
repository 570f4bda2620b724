// The choices that settle a refused grid, and those that the user has made.

import { find, make } from "./dom.js";
import { fieldsOf } from "./draft.js";
import { symbolInJson } from "./reading.js";
import { listed } from "./symbols.js";

/** @typedef {import("./draft.js").Request} Request */

/** @type {Record<string, ((value: any) => string) | undefined>} */
const WORDS = {
  skip_rows: (count) => (count ? `Drop ${count === 1 ? "the first line" : `the first ${count} lines`}` : "Keep every line"),
  skip_cols: (count) => (count ? `Drop ${count === 1 ? "the first column" : `${count} columns`}` : "Keep every column"),
  cols: (count) => `A row has ${count} ${count === 1 ? "cell" : "cells"}`,
  numbers: () => "The numbers are costs",
  start: ({ row, col }) => `The start is at ${row},${col}`,
  goal: ({ row, col }) => `The goal is at ${row},${col}`,
  legend: (legend) =>
    Object.entries(legend)
      .map(([role, symbols]) => `${listed(symbols).map(nameOf).join(", ")}: ${role}`)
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
   * @param {import("./draft.js").Drafts} drafts
   */
  constructor(root, drafts) {
    this.drafts = drafts;
    this.choices = find(root, ".choices", HTMLElement);
    this.settledRow = find(root, ".settled-row", HTMLElement);
    find(this.settledRow, "button", HTMLButtonElement).addEventListener("click", () => drafts.change({ settled: {} }));
  }

  /** A choice must not take effect unseen. */
  showSettled() {
    const words = describe(this.drafts.latest.settled ?? {});
    find(this.settledRow, "p", HTMLElement).textContent = `${words}.`;
    this.settledRow.hidden = !words;
  }

  /** @param {Request[]} choices A problem's `settled_by`. */
  offer(choices) {
    this.choices.replaceChildren(...choices.map((choice) => this.controlFor(choice)));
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
   * The legend and `numbers` have controls of their own, so those take the choice.
   * @param {Request} choice
   */
  choose({ legend, numbers, ...fields }) {
    const draft = this.drafts.latest;
    if (numbers) return this.drafts.change({ options: { ...draft.options, numbers } });
    const settled = { ...draft.settled, ...fields };
    if (!legend) return this.drafts.change({ settled });
    /** @type {Record<string, unknown>} */
    const merged = { ...fieldsOf(draft).legend };
    for (const [role, symbols] of Object.entries(legend)) {
      merged[role] = [...listed(merged[role]), ...listed(symbols)].map(symbolInJson);
    }
    this.drafts.change({ settled, legend: JSON.stringify(merged) });
  }
}
