// The Maze and Dungeon tabs.

import { Board } from "./board.js";
import { Panel, Refusal, call, copyTemplate, find } from "./panel.js";

/**
 * @typedef {object} Answer The fields of either route's answer that the page uses.
 * @property {import("./panel.js").Note[]} notes
 * @property {boolean} [reachable]
 * @property {string} [reason]
 * @property {number} [steps]
 * @property {number} [cost]
 * @property {number} [gold]
 * @property {number} [total_gold]
 */

/**
 * @typedef {object} World
 * @property {string} path
 * @property {Record<string, string[]>} examples
 * @property {Record<string, string>} brushes Symbols by name. The first is chosen at the start.
 * @property {string} markers The symbols that a grid has at most one of.
 * @property {RegExp} walls
 * @property {(root: HTMLElement) => object} options
 * @property {(answer: Answer) => string} describe
 */

/** @type {World} */
export const MAZE = {
  path: "maze/path",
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
  brushes: { wall: "#", floor: ".", start: "S", goal: "E" },
  markers: "SE",
  walls: /^[Ww#Xx█1]$/,
  options: (root) => ({
    moves: find(root, "[name=moves]", HTMLSelectElement).value || undefined,
    allow_partial: true,
    path_format: "corners",
  }),
  describe: ({ reachable, reason, steps, cost }) =>
    reachable
      ? `Reachable in ${steps} steps, at a cost of ${Number(cost?.toFixed(2))}.`
      : `Not reachable: ${reason?.replace("_", " ")}.`,
};

/** @type {World} */
export const DUNGEON = {
  path: "roguelike/gold",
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
  brushes: { wall: "#", floor: ".", gold: "$", monster: "m", rogue: "@" },
  markers: "@",
  walls: /^#$/,
  options: () => ({ explain: true, path_format: "corners" }),
  describe: ({ gold, total_gold }) => `The rogue can collect ${gold} of ${total_gold}.`,
};

/**
 * @param {string} text
 * @returns {unknown}
 */
function parseLegend(text) {
  try {
    return text.trim() ? JSON.parse(text) : undefined;
  } catch {
    throw new Refusal({ code: "legend", detail: `The legend is not JSON: ${text}` });
  }
}

/**
 * @param {HTMLElement} root
 * @param {World} world
 */
function addBrushes(root, world) {
  Object.entries(world.brushes).forEach(([name, value], index) => {
    const label = document.createElement("label");
    const radio = { type: "radio", name: `${root.id}-brush`, value, checked: index === 0 };
    label.append(Object.assign(document.createElement("input"), radio), name);
    find(root, ".brushes", HTMLElement).append(label);
  });
}

/**
 * @param {HTMLElement} root
 * @param {World} world
 * @returns {() => void} Solves the grid as it stands.
 */
export function gridTab(root, world) {
  find(root, ".controls", HTMLElement).append(copyTemplate("grid-editor"));
  addBrushes(root, world);
  const panel = new Panel(root);
  const board = new Board(find(root, ".board", HTMLElement), world.walls, paint);
  const example = find(root, "[name=example]", HTMLSelectElement);
  const grid = find(root, "[name=grid]", HTMLTextAreaElement);
  const legend = find(root, "[name=legend]", HTMLInputElement);
  // Answers may arrive out of order, and only the latest edit's is shown.
  let edits = 0;

  async function solve() {
    const edit = ++edits;
    board.draw(grid.value);
    try {
      const body = { grid: grid.value, legend: parseLegend(legend.value), ...world.options(root) };
      /** @type {Answer} */
      const answer = await panel.post(world.path, body);
      // A grid that is too large to draw still has an answer.
      const drawing = await call(`${world.path}?format=svg`, body).then((svg) => svg.blob(), () => null);
      if (edit === edits) panel.show(drawing, world.describe(answer), answer.notes);
    } catch (error) {
      if (edit !== edits) return;
      panel.fail(error);
      if (error instanceof Refusal) board.blame(error.problem);
    }
  }

  /**
   * Paints a cell, or clears it if it has that paint already.
   * @param {number} row
   * @param {number} col
   */
  function paint(row, col) {
    const symbol = find(root, ".brushes :checked", HTMLInputElement).value;
    const isMarker = world.markers.includes(symbol);
    if (isMarker) board.rows = board.rows.map((cells) => cells.map((cell) => (cell === symbol ? "." : cell)));
    const old = board.rows[row][col];
    board.rows[row][col] = old === symbol || (world.walls.test(old) && world.walls.test(symbol)) ? "." : symbol;
    grid.value = board.text();
    void solve();
  }

  example.append(...Object.keys(world.examples).map((name) => new Option(name)));
  const loadExample = () => (grid.value = world.examples[example.value].join("\n"));
  example.addEventListener("input", loadExample);
  root.addEventListener("input", () => void solve());
  loadExample();
  return () => void solve();
}
