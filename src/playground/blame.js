// Shows the cell or the row that an error names, among its neighbours.

import { Refusal, call } from "./api.js";
import { make } from "./dom.js";
import { layoutOf, matrixOf, read } from "./reading.js";

const ROWS_AROUND = 2;
const COLS_AROUND = 12;

/** @typedef {import("./draft.js").Request} Request */

/**
 * A refused grid has no echo, so this asks for one under a legend that lets it pass.
 * @param {Request} request
 * @param {import("./draft.js").Legend} legend
 * @returns {Promise<string[][]>}
 */
const lenientCells = async (request, legend) => (await read("maze/reachable", { ...layoutOf(request), legend }))?.cells ?? [];

/**
 * @param {import("./api.js").Call} refused
 * @param {import("./api.js").Problem} problem
 * @returns {Promise<(Node | string)[]>} Nothing, unless what is found there is what the error is about.
 */
export async function excerpt({ path, body }, { code, row, col }) {
  if (code !== "invalid_grid" || row === undefined) return [];
  if (col === undefined) {
    // Short rows are padded once the space is a wall.
    const cells = await lenientCells(body, { other: "floor", wall: " " });
    const lengths = cells.map((symbols) => symbols.map((symbol) => symbol !== " ").lastIndexOf(true) + 1);
    const isOdd = row < cells.length && lengths[row] !== lengths[row === 0 ? 1 : row - 1];
    return isOdd ? marked(cells, row, 0, lengths[row] - 1) : [];
  }
  // The lenient legend may have cut the text differently. If not, its cells are refused at the same place.
  const cells = await lenientCells(body, { other: "floor" });
  if (cells[row]?.[col] === undefined) return [];
  const again = await call(path, { ...body, ...layoutOf({ grid: matrixOf(cells) }) }).catch((error) => error);
  const isSame = again instanceof Refusal && again.problem.row === row && again.problem.col === col;
  return isSame ? marked(cells, row, col, col) : [];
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
      return [isMarked ? make("mark", { textContent: symbol }) : symbol, " "];
    }),
    "\n",
  ]);
}
