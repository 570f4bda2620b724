// What sets the Maze and Dungeon tabs apart: their examples, brushes, questions and words.

import { FLOOR } from "./painting.js";
import { find } from "./panel.js";

/**
 * @typedef {object} Answer The fields that the page uses, of any route's answer.
 * @property {import("./panel.js").Note[]} notes
 * @property {import("./painting.js").ReadAs} [read_as]
 * @property {boolean} [reachable]
 * @property {string} [reason]
 * @property {number} [steps]
 * @property {number} [cost]
 * @property {number} [reached]
 * @property {number} [gold]
 * @property {number} [total_gold]
 * @property {{ kind: string, row: number, col: number, cause: string }[]} [problems]
 * @property {import("./board.js").Place[]} [repair]
 */

/** @typedef {{ path: string, options: object, describe: (answer: Answer) => string }} Question */

/**
 * @typedef {object} World
 * @property {Record<string, string[]>} examples
 * @property {Record<string, import("./painting.js").Brush>} brushes By name. The first is chosen at the start.
 * @property {(root: HTMLElement) => Question} question
 */

/** @type {Record<string, string | undefined>} */
const CAUSES = {
  guarded: "a monster would wake",
  blocked_by_monster: "a monster stands in the way",
  behind_walls: "it is behind walls",
};
const MOST_LISTED_PROBLEMS = 20;

/**
 * @param {HTMLElement} root
 * @returns {Question}
 */
function mazeQuestion(root) {
  const moves = find(root, "[name=moves]", HTMLSelectElement).value;
  const view = find(root, "[name=view]", HTMLSelectElement).value;
  const shared = moves ? { moves } : {};
  if (view === "route") {
    return {
      path: "maze/path",
      options: { ...shared, allow_partial: true, path_format: "corners" },
      describe: ({ reachable, reason, steps, cost }) =>
        reachable
          ? `Reachable in ${steps} ${steps === 1 ? "step" : "steps"}, at a cost of ${Number(cost?.toFixed(2))}.`
          : `Not reachable: ${reason?.replaceAll("_", " ")}.`,
    };
  }
  if (view === "flow") {
    return {
      path: "maze/distances",
      options: { ...shared, direction: "to", include: "flow" },
      describe: ({ reached }) => `Cells that lead to the start: ${reached}.`,
    };
  }
  return {
    path: "maze/distances",
    options: { ...shared, max_cost: Number(view), include: "none" },
    describe: ({ reached }) => `Cells within a cost of ${view}: ${reached}.`,
  };
}

/**
 * @param {Answer} answer
 * @returns {string[]} The answer's notes, and a level's problems.
 */
export function remarksOn({ notes, problems = [] }) {
  const listed = problems
    .slice(0, MOST_LISTED_PROBLEMS)
    .map(({ kind, row, col, cause }) => `The ${kind} at row ${row}, column ${col}: ${CAUSES[cause] ?? cause}.`);
  const rest = problems.length - listed.length;
  return [...notes.map((note) => note.message), ...listed, ...(rest ? [`And ${rest} more.`] : [])];
}

/** @type {World} */
export const MAZE = {
  examples: {
    "Rooms and doors": [
      "S....#.........",
      ".....#..#####..",
      ".....#..#...#..",
      "........#.E.#..",
      "######..#...#..",
      ".....#..###.#..",
      ".....#....#....",
      "..........#....",
    ],
    "Walled in": ["S.........", "....#####.", "....#...#.", "....#.E.#.", "....#####."],
    "A gap only a king can use": ["S...#...", "....#...", "...#....", "...#...E"],
    "From a spreadsheet": ["0,1,0,0,0", "0,1,0,1,0", "0,0,0,1,0"],
  },
  brushes: {
    wall: { role: "wall", symbol: "#" },
    floor: FLOOR,
    swamp: { role: "floor", cost: 4, symbol: "~" },
    start: { role: "start", symbol: "S" },
    goal: { role: "goal", symbol: "E" },
  },
  question: mazeQuestion,
};

/** @type {World} */
export const DUNGEON = {
  examples: {
    "The crypt": [
      "@....#.....#.$.",
      ".....#..$..#...",
      "..g..#.....####",
      ".........o.....",
      ".$...#.........",
      "###.##....##.##",
      ".....#....#..z.",
      ".$...#.$..#...$",
    ],
    "Between two sleepers": ["@....g..", ".......$", "........", ".....h.."],
    "Too close together": ["@....z..", ".......$", ".....b.."],
  },
  brushes: {
    wall: { role: "wall", symbol: "#" },
    floor: FLOOR,
    gold: { role: "gold", symbol: "$" },
    monster: { role: "monster", symbol: "m" },
    exit: { role: "exit", symbol: ">" },
    rogue: { role: "rogue", symbol: "@" },
  },
  question: () => ({
    path: "roguelike/check",
    options: { walk: true, path_format: "corners" },
    describe: ({ gold, total_gold }) => `The rogue can collect ${gold} of ${total_gold}.`,
  }),
};
