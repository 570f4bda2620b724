// The Dungeon tab's brushes, question and words.

import { DUNGEONS } from "./examples.js";
import { FLOOR, Painting, markersAt } from "./painting.js";
import { layoutOf, matrixOf } from "./reading.js";
import { RepairButton } from "./repair.js";
import { Symbols } from "./symbols.js";

/** @typedef {import("./grids.js").Answer} Answer */

/** @type {Record<string, string | undefined>} */
const CAUSES = {
  guarded: "a monster would wake",
  blocked_by_monster: "a monster stands in the way",
  behind_walls: "it is behind walls",
};
/** @type {Record<string, string | undefined>} */
const UNMET_RULES = {
  exit: "The level has no exit.",
  gold: "The level has no gold.",
  gold_or_exit: "The level has no gold and no exit, so there is nothing to check.",
  all_exits: "Not every exit can be reached.",
  connected: "Walls cut off part of the level.",
  enclosed: "No wall keeps the rogue from the grid's edge.",
};
const MOST_LISTED_PROBLEMS = 20;

/**
 * @param {Answer} answer
 * @returns {string[]}
 */
function remarks({ problems = [], unmet = [] }) {
  const listed = problems
    .slice(0, MOST_LISTED_PROBLEMS)
    .map(({ kind, row, col, cause }) => `The ${kind} at row ${row}, column ${col}: ${CAUSES[cause] ?? cause}.`);
  const rest = problems.length - listed.length;
  return [...unmet.map((rule) => UNMET_RULES[rule] ?? rule), ...listed, ...(rest ? [`And ${rest} more.`] : [])];
}

/**
 * The cells as they were read, with only the painted ones changed.
 * @param {import("./reading.js").Reading} reading
 * @param {Painting} painting
 * @param {Symbols} symbols
 * @returns {string[][]}
 */
function paintedCells(reading, painting, symbols) {
  const before = new Painting({ paint: [] }, reading);
  // A rogue that a field places is not written into the grid.
  const isInGrid = !reading.markers?.length;
  return reading.cells.map((cells, row) =>
    cells.map((inText, col) => {
      const { role, symbol } = isInGrid ? painting.meaningAt({ row, col }) : painting.groundAt({ row, col });
      const isUnderRogue = !isInGrid && painting.meaningAt({ row, col }).role === "rogue";
      if (isUnderRogue && (role === "wall" || role === "monster")) return symbols.for("floor");
      return symbol ?? (role === before.groundAt({ row, col }).role ? inText : symbols.for(role));
    }),
  );
}

/**
 * @param {Answer} answer
 * @returns {string}
 */
const describe = ({ ok, gold, total_gold }) =>
  `The level ${ok ? "passes" : "fails"}. The rogue can collect ${gold} of ${total_gold}.`;

/** @type {import("./grids.js").World["question"]} */
function question(request, paint, reading) {
  const body = { walk: true, path_format: "corners", ...request, explain: undefined, repair: undefined };
  const unpainted = { path: "roguelike/check", body, describe, remarks };
  if (!paint.length) return unpainted;
  if (!reading) {
    // With the rogue in place, a refusal names what is really wrong.
    const [start] = paint.filter(({ role }) => role === "rogue").map(({ row, col }) => ({ row, col }));
    return { ...unpainted, body: { start, ...body }, describe: (answer) => `Your paint could not be put on it. ${describe(answer)}` };
  }

  const painting = new Painting({ paint }, reading);
  const symbols = new Symbols(reading, request.legend ?? {});
  const cells = paintedCells(reading, painting, symbols);
  const [rogue] = painting.markers;
  const start = request.start && { row: rogue.row, col: rogue.col };
  const hasNewLegend = JSON.stringify(symbols.legend) !== JSON.stringify(request.legend ?? {});
  const fields = { ...(start && { start }), ...(hasNewLegend && { legend: symbols.legend }) };
  return {
    ...unpainted,
    body: { ...body, ...layoutOf({ grid: matrixOf(cells) }), ...fields },
    changes: { before: reading.cells, after: cells, fields },
  };
}

/** @type {import("./grids.js").World} */
export const DUNGEON = {
  examples: DUNGEONS,
  brushes: () => ({
    wall: { role: "wall" },
    floor: FLOOR,
    gold: { role: "gold" },
    monster: { role: "monster" },
    exit: { role: "exit" },
    rogue: { role: "rogue" },
  }),
  defaultView: () => "",
  markersIn: ({ start }) => markersAt({ rogue: start }),
  readingCall: (request) => ({
    path: "roguelike/gold",
    body: { ...layoutOf(request), legend: request.legend, start: request.start, moves: request.moves },
  }),
  question,
  parts: [RepairButton],
};
