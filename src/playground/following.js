// Keeping the paint on its own cells while rows or columns are typed in or taken out.

import { MARKERS } from "./painting.js";

/** @typedef {import("./painting.js").Paint} Paint */
/** @typedef {import("./board.js").Place} Place */
/** @typedef {import("./draft.js").Draft} Draft */

/**
 * A hash of each row and of each column, and where the text has its markers.
 * @typedef {{ rows: number[], cols: number[], markers: Paint[] }} Outline
 */

/** Of more goals than this, the rest are not watched. */
const MOST_MARKERS = 100;

/**
 * @param {Pick<import("./reading.js").Reading, "cells" | "symbols">} reading
 * @returns {Outline}
 */
export function outlineOf({ cells, symbols: meanings = [] }) {
  const roles = new Map(meanings.filter(({ role }) => MARKERS.includes(role)).map(({ symbol, role }) => [symbol, role]));
  /** @type {Paint[]} */
  const markers = [];
  const [rows, cols] = [cells.map(() => 0), cells[0].map(() => 0)];
  cells.forEach((symbols, row) =>
    symbols.forEach((symbol, col) => {
      const role = roles.get(symbol);
      if (role && markers.length < MOST_MARKERS) markers.push({ role, row, col });
      for (const character of `${symbol},`) {
        rows[row] = Math.imul(rows[row] ^ character.charCodeAt(0), 16777619);
        cols[col] = Math.imul(cols[col] ^ character.charCodeAt(0), 16777619);
      }
    }),
  );
  return { rows, cols, markers };
}

/**
 * Where each row went, or each column. Among equal ones, only the caret can tell which were added.
 * @param {number[]} before
 * @param {number[]} after
 * @param {number} afterCaret
 * @returns {(index: number) => number} NaN for one that is gone.
 */
function movement(before, after, afterCaret) {
  if (before.length === after.length) return (index) => index;
  const kept = Math.min(before.length, after.length);
  let [sameAtStart, sameAtEnd] = [0, 0];
  while (sameAtStart < kept && before[sameAtStart] === after[sameAtStart]) sameAtStart += 1;
  while (sameAtEnd < kept && before.at(-1 - sameAtEnd) === after.at(-1 - sameAtEnd)) sameAtEnd += 1;
  const staying = Math.min(sameAtStart, kept - Math.min(sameAtEnd, afterCaret));
  const firstMoved = before.length - Math.min(sameAtEnd, kept - staying);
  return (index) => (index < staying ? index : index >= firstMoved ? index + after.length - before.length : NaN);
}

/**
 * What changes in a draft, now that its text is known to have this `outline`.
 * @param {Draft} draft
 * @param {Outline} outline
 * @returns {Partial<Draft>}
 */
export function followText({ paint, paintedOn, linesBelow = 0, remarks = [] }, outline) {
  const { rows, cols, markers } = paintedOn ?? outline;
  const [moveRow, moveCol] = [movement(rows, outline.rows, linesBelow), movement(cols, outline.cols, 0)];
  /** @type {(place: Place) => Place} */
  const move = ({ row, col }) => ({ row: moveRow(row), col: moveCol(col) });
  const moved = paint
    .map((each) => ({ ...each, ...move(each), to: each.to && move(each.to) }))
    .filter((each) => [each, each.to ?? each].every(({ row, col }) => row >= 0 && col >= 0));

  /** @type {(marker: Paint, place: Place) => string} */
  const keyOf = ({ role }, { row, col }) => `${role} ${row},${col}`;
  const known = new Set(markers.flatMap((marker) => [keyOf(marker, marker), keyOf(marker, move(marker))]));
  const typedRoles = outline.markers.filter((marker) => MARKERS.includes(marker.role) && !known.has(keyOf(marker, marker))).map(({ role }) => role);
  const overruled = moved.filter(({ role }) => typedRoles.includes(role));

  const said = overruled.map(({ role }) => `The text now has its own ${role}, so yours is gone. Undo brings it back.`);
  if (moved.length < paint.length) {
    said.push("The grid has changed size, and the paint on the cells that changed is gone. Undo brings it back.");
  } else if (moved.length > overruled.length && (rows.length !== outline.rows.length || cols.length !== outline.cols.length)) {
    said.push("The grid has changed size, and the paint has stayed with its cells.");
  }
  return { paint: moved.filter((each) => !overruled.includes(each)), paintedOn: outline, remarks: [...remarks, ...said] };
}
