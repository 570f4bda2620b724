// The user's work as it was typed, and the request that it stands for.

import { Refusal } from "./panel.js";

/** @typedef {{ text: string, legend: string }} Draft */
/** @typedef {string | (string | number)[]} Symbols */

/**
 * @typedef {Partial<Record<import("./painting.js").Role, Symbols>>
 *   & { other?: string, costs?: { symbols: Symbols, cost: number }[] }} Legend
 */

/** @typedef {{ grid?: unknown, legend?: Legend, [option: string]: unknown }} Request */

/**
 * @param {string} text
 * @param {string} name
 * @returns {any}
 */
function parseJson(text, name) {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Refusal({ code: name, detail: `The ${name} is not JSON: ${text.slice(0, 80)} (${error})` });
  }
}

/**
 * As in the API, text that opens with `{` is a whole request, and with `[` a grid in JSON.
 * @param {Draft} draft
 * @returns {Request}
 */
export function requestOf({ text, legend }) {
  const opening = text.trimStart()[0];
  const content = opening === "{" || opening === "[" ? parseJson(text.trim(), "grid") : text;
  const request = opening === "{" ? content : { grid: content };
  return legend.trim() ? { ...request, legend: parseJson(legend, "legend") } : request;
}

/**
 * Ways to write cells in place of a draft's grid, the plainest first. The last cannot be misread.
 * @param {Draft} draft
 * @param {string[][]} cells
 * @returns {string[]}
 */
export function spellings({ text }, cells) {
  const matrix = `[\n${cells.map((row) => JSON.stringify(row)).join(",\n")}\n]`;
  if (text.trimStart().startsWith("{")) {
    const layout = { grid: undefined, cols: undefined, skip_rows: undefined, skip_cols: undefined };
    const options = Object.entries({ ...requestOf({ text, legend: "" }), ...layout })
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `${JSON.stringify(name)}: ${JSON.stringify(value)},\n`);
    return [`{${options.join("")}"grid": ${matrix}}`];
  }
  // A Moving AI header says what the symbols under it mean.
  const header = text.match(/^\s*type octile\s[^]*?\nmap *\r?\n/)?.[0] ?? "";
  const joined = ["", ","].map((separator) => header + cells.map((row) => row.join(separator)).join("\n"));
  return [...joined, matrix];
}

/** The drafts of one tab. The latest outlives a reload. */
export class Drafts {
  /** @type {Draft[]} */
  earlier = [];

  /**
   * @param {string} name
   * @param {Draft} first
   */
  constructor(name, first) {
    this.key = `wayfare-${name}`;
    /** @type {Draft} */
    this.latest = JSON.parse(sessionStorage.getItem(this.key) ?? "null") ?? first;
  }

  /** @param {Draft} draft */
  push(draft) {
    this.earlier.push(this.latest);
    this.replace(draft);
  }

  undo() {
    this.replace(this.earlier.pop() ?? this.latest);
  }

  /** @param {Draft} draft */
  replace(draft) {
    this.latest = draft;
    try {
      sessionStorage.setItem(this.key, JSON.stringify(draft));
    } catch {
      // It is too large to keep, and an older one must not come back in its place.
      sessionStorage.removeItem(this.key);
    }
  }
}
