// Shows the cell that an error names, among its neighbours.

import { echoedCells } from "./panel.js";

const ROWS_AROUND = 2;
const COLS_AROUND = 12;

/**
 * A refused grid has no echo, so this asks for one with every symbol allowed.
 * @param {import("./draft.js").Request} request
 * @param {import("./panel.js").Problem} problem
 * @returns {Promise<(Node | string)[]>} Nothing, unless the cell found is the one that the error quotes.
 */
export async function excerpt({ grid, cols, skip_rows, skip_cols }, { row, col, detail }) {
  if (row === undefined || col === undefined) return [];
  const lenient = { grid, cols, skip_rows, skip_cols, legend: { other: "floor" } };
  const cells = await echoedCells("maze/reachable", lenient);
  if (!detail.includes(`'${cells[row]?.[col]}'`)) return [];

  const firstRow = Math.max(0, row - ROWS_AROUND);
  const firstCol = Math.max(0, col - COLS_AROUND);
  return cells.slice(firstRow, row + ROWS_AROUND + 1).flatMap((symbols, down) => [
    ...symbols.slice(firstCol, col + COLS_AROUND + 1).flatMap((symbol, across) => {
      const isBlamed = firstRow + down === row && firstCol + across === col;
      return [isBlamed ? Object.assign(document.createElement("mark"), { textContent: symbol }) : symbol, " "];
    }),
    "\n",
  ]);
}
