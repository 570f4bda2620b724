// Shows the cell or the row that an error names, among its neighbours.

import { make } from "./dom.js";

const ROWS_AROUND = 2;
const COLS_AROUND = 24;

/**
 * @param {import("./draft.js").Request} request
 * @param {import("./api.js").Problem} problem
 * @returns {(Node | string)[]} Nothing, unless the problem has a place in the grid.
 */
export function excerpt({ grid, cols, skip_rows = 0, skip_cols = 0 }, { code, row, col, line, column }) {
  const isBrokenJson = code === "grid_not_json";
  if (code !== "invalid_grid" && !isBrokenJson) return [];
  if (line !== undefined && column !== undefined && (row !== undefined || isBrokenJson)) {
    /** @type {string[]} */
    const lines = typeof grid === "string" ? grid.split(/\r*\n|\r/) : grid;
    // The service does not count what only chooses how a character is drawn.
    const characters = (/** @type {string} */ text) => [...text.replace(/\p{Variation_Selector}|\uFEFF|[\r\n]/gu, "")];
    return marked(lines, characters, line - 1, col === undefined && !isBrokenJson ? undefined : column - 1, "");
  }
  if (!Array.isArray(grid) || row === undefined) return [];
  const isFlat = !Array.isArray(grid[0]);
  const cut = (/** @type {unknown} */ _, /** @type {number} */ index) => grid.slice(index * cols, (index + 1) * cols);
  const rows = isFlat ? Array.from({ length: Math.ceil(grid.length / cols) }, cut) : grid;
  const cells = (/** @type {unknown} */ items) => [items].flat().map(String);
  return marked(rows, cells, skip_rows + row, col === undefined ? undefined : skip_cols + col, " ");
}

/**
 * The cells around one that is marked, or around a whole row that is.
 * @template Row
 * @param {Row[]} rows
 * @param {(row: Row) => string[]} cellsOf
 * @param {number} row
 * @param {number | undefined} col
 * @param {string} gap What goes between two cells.
 * @returns {(Node | string)[]}
 */
function marked(rows, cellsOf, row, col, gap) {
  const firstRow = Math.max(0, row - ROWS_AROUND);
  const firstCol = Math.max(0, (col ?? 0) - COLS_AROUND);
  return rows.slice(firstRow, row + ROWS_AROUND + 1).flatMap((each, down) => {
    const cells = cellsOf(each).slice(firstCol, firstCol + 2 * COLS_AROUND + 1);
    if (firstRow + down !== row) return [`${cells.join(gap)}\n`];
    const [start, end] = col === undefined ? [0, cells.length] : [col - firstCol, col - firstCol + 1];
    const before = cells.slice(0, start).map((cell) => cell + gap);
    const after = cells.slice(end).map((cell) => gap + cell);
    // An empty line, or the padding of a short one, is shown as a space.
    const mark = make("mark", { textContent: cells.slice(start, end).join(gap) || " " });
    return [before.join(""), mark, `${after.join("")}\n`];
  });
}
