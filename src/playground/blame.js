// Shows the cell or the row that an error names, among its neighbours.

import { echoedCells } from "./panel.js";

const ROWS_AROUND = 2;
const COLS_AROUND = 12;

/** @typedef {import("./draft.js").Request} Request */

/**
 * A refused grid has no echo, so this asks for one under a legend that lets it pass.
 * @param {Request} request
 * @param {import("./draft.js").Legend} legend
 * @returns {Promise<string[][]>}
 */
const lenientCells = ({ grid, cols, skip_rows, skip_cols }, legend) =>
  echoedCells("maze/reachable", { grid, cols, skip_rows, skip_cols, legend });

/**
 * @param {Request} request
 * @param {import("./panel.js").Problem} problem
 * @returns {Promise<(Node | string)[]>} Nothing, unless what is found there is what the error describes.
 */
export async function excerpt(request, { row, col, detail }) {
  if (row === undefined) return [];
  if (col === undefined) {
    // Short rows are padded once the space is a wall.
    const cells = await lenientCells(request, { other: "floor", wall: " " });
    const length = (cells[row] ?? []).map((symbol) => symbol !== " ").lastIndexOf(true) + 1;
    return detail.includes(` has ${length} cells `) ? marked(cells, row, 0, length - 1) : [];
  }
  const cells = await lenientCells(request, { other: "floor" });
  const symbol = cells[row]?.[col];
  const spellings = [`'${symbol}'`, `'\\${symbol}'`, `symbol ${symbol} at`];
  return spellings.some((spelling) => detail.includes(spelling)) ? marked(cells, row, col, col) : [];
}

/**
 * The cells around the last of some in one row, with those marked.
 * @param {string[][]} cells
 * @param {number} row
 * @param {number} firstMarked
 * @param {number} lastMarked
 * @returns {(Node | string)[]}
 */
function marked(cells, row, firstMarked, lastMarked) {
  const firstRow = Math.max(0, row - ROWS_AROUND);
  const firstCol = Math.max(0, lastMarked - COLS_AROUND);
  return cells.slice(firstRow, row + ROWS_AROUND + 1).flatMap((symbols, down) => [
    ...symbols.slice(firstCol, lastMarked + COLS_AROUND + 1).flatMap((symbol, across) => {
      const col = firstCol + across;
      const isMarked = firstRow + down === row && firstMarked <= col && col <= lastMarked;
      return [isMarked ? Object.assign(document.createElement("mark"), { textContent: symbol }) : symbol, " "];
    }),
    "\n",
  ]);
}
