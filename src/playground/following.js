// Keeping the paint on its own cells while rows or columns are typed in or taken out.

/** @typedef {import("./board.js").Place} Place */
/** @typedef {import("./draft.js").Draft} Draft */

/**
 * A hash of each row and of each column.
 * @typedef {{ rows: number[], cols: number[] }} Outline
 */

/**
 * @param {string[][]} cells
 * @returns {Outline}
 */
export function outlineOf(cells) {
  const [rows, cols] = [cells.map(() => 0), cells[0].map(() => 0)];
  cells.forEach((symbols, row) =>
    symbols.forEach((symbol, col) => {
      for (const character of `${symbol},`) {
        rows[row] = Math.imul(rows[row] ^ character.charCodeAt(0), 16777619);
        cols[col] = Math.imul(cols[col] ^ character.charCodeAt(0), 16777619);
      }
    }),
  );
  return { rows, cols };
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
  const { rows, cols } = paintedOn ?? outline;
  const isResized = rows.length !== outline.rows.length || cols.length !== outline.cols.length;
  if (!isResized || !paint.length) return { paintedOn: outline };

  const [moveRow, moveCol] = [movement(rows, outline.rows, linesBelow), movement(cols, outline.cols, 0)];
  /** @type {(place: Place) => Place} */
  const move = ({ row, col }) => ({ row: moveRow(row), col: moveCol(col) });
  const moved = paint
    .map((each) => ({ ...each, ...move(each), to: each.to && move(each.to) }))
    .filter((each) => [each, each.to ?? each].every(({ row, col }) => row >= 0 && col >= 0));
  const remark =
    moved.length === paint.length
      ? "The grid has changed size, and the paint has stayed with its cells."
      : "The grid has changed size, and the paint on the cells that changed is gone. Undo brings it back.";
  return { paint: moved, paintedOn: outline, remarks: [...remarks, remark] };
}
