// The Dungeon tab's brushes, question and words.

import { DUNGEONS } from "./examples.js";
import { FLOOR, Painting } from "./painting.js";
import { layoutOf, matrixOf } from "./reading.js";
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
 * @param {import("./painting.js").Paint[]} paint
 * @param {Symbols} symbols
 * @returns {string[][]}
 */
function paintedCells(reading, paint, symbols) {
  const [before, after] = [new Painting([], reading), new Painting(paint, reading)];
  return reading.cells.map((cells, row) =>
    cells.map((symbol, col) => {
      const { role } = after.meaningAt({ row, col });
      return role === before.meaningAt({ row, col }).role ? symbol : symbols.for(role);
    }),
  );
}

/** @type {import("./grids.js").World["question"]} */
function question(request, paint, reading) {
  /** @type {import("./grids.js").Question} */
  const unpainted = {
    path: "roguelike/check",
    body: { walk: true, path_format: "corners", ...request, explain: undefined, repair: undefined },
    describe: ({ gold, total_gold }) => `The rogue can collect ${gold} of ${total_gold}.`,
    remarks,
  };
  if (!paint.length || !reading) return unpainted;

  const symbols = new Symbols(reading, request.legend ?? {});
  const cells = paintedCells(reading, paint, symbols);
  const legend = Object.keys(symbols.legend).length ? symbols.legend : undefined;
  const start = paint.some(({ role }) => role === "rogue") ? undefined : request.start;
  const isOneCharacterEach = cells.flat().every((symbol) => [...symbol].length === 1);
  const lines = cells.map((row) => row.join(isOneCharacterEach ? "" : ","));
  const hasNewLegend = JSON.stringify(symbols.legend) !== JSON.stringify(request.legend ?? {});
  return {
    ...unpainted,
    body: { ...unpainted.body, ...layoutOf({ grid: matrixOf(cells) }), legend, start },
    paintedText: lines.join("\n") + (hasNewLegend ? `\n\nLegend: ${JSON.stringify(legend)}` : ""),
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
  readingCall: (request) => ({
    path: "roguelike/gold",
    body: { ...layoutOf(request), legend: request.legend, start: request.start, moves: request.moves },
  }),
  question,
};
