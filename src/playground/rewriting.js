// A painted level in the form that the user gave it, for them to take away.

import { isRequest, requestIn } from "./draft.js";
import { inLayoutOf } from "./json.js";
import { layoutOf, matrixOf, read } from "./reading.js";

/** @typedef {import("./draft.js").Request} Request */

/**
 * @typedef {object} Changes
 * @property {string[][]} before The cells as they were read.
 * @property {string[][]} after
 * @property {Request} fields Those that the request needs anew.
 */

/** @typedef {{ text: string, fields: Request }} Level A text, and the further fields that it needs. */

/**
 * Looks for the cells from the end backwards, since titles and labels come before them. It can be wrong.
 * @param {string} text
 * @param {Changes} changes
 * @returns {string}
 */
function withCellsReplaced(text, { before, after }) {
  const [oldCells, newCells] = [before.flat(), after.flat()];
  const pieces = [];
  let end = text.length;
  for (let index = oldCells.length - 1; index >= 0; index -= 1) {
    // An empty cell, or the padding of a short row, is not in the text.
    if (!oldCells[index].trim() && text[end - 1] !== oldCells[index]) continue;
    const start = text.lastIndexOf(oldCells[index], end - oldCells[index].length);
    if (start < 0) break;
    pieces.push(text.slice(start + oldCells[index].length, end), newCells[index]);
    end = start;
  }
  return text.slice(0, end) + pieces.reverse().join("");
}

/**
 * The user's own text, if the service then reads it as the painted cells. Otherwise it is those cells as JSON.
 * @param {string} text
 * @param {Request} request That of the text, with the controls' fields.
 * @param {Changes} changes
 * @param {import("./grids.js").World} world
 * @returns {Promise<Level>}
 */
export async function rewrite(text, request, changes, world) {
  const own = requestIn(text);
  const gridText = isRequest(text) ? JSON.stringify(own.grid) : text;
  const replaced = withCellsReplaced(gridText, changes);
  /** @type {Request} */
  let layout;
  try {
    layout = { grid: isRequest(text) ? JSON.parse(replaced) : requestIn(replaced).grid };
    const { path, body } = world.readingCall({ ...request, ...layout, ...changes.fields });
    if (JSON.stringify((await read(path, body))?.cells) !== JSON.stringify(changes.after)) layout = {};
  } catch {
    layout = {};
  }
  const isInOwnForm = "grid" in layout;
  const isOneCharacterEach = changes.after.flat().every((symbol) => [...symbol].length === 1);
  if (!isInOwnForm) layout = layoutOf({ grid: isOneCharacterEach ? changes.after.map((row) => row.join("")) : matrixOf(changes.after) });
  // Plain rows of cells have nothing to skip or to cut.
  const needless = isInOwnForm ? {} : { cols: undefined, skip_rows: undefined, skip_cols: undefined };
  if (isRequest(text)) return { text: inLayoutOf(text, { ...own, ...layout, ...changes.fields }), fields: needless };
  return {
    text: isInOwnForm ? replaced : `[${layout.grid.map((/** @type {unknown} */ row) => JSON.stringify(row)).join(",\n ")}]`,
    fields: { ...needless, ...changes.fields },
  };
}
