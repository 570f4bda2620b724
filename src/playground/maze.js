// The Maze tab's brushes, questions and words. Its paint becomes `edits`, `start`, `goal` and `links`.

import { MAZES } from "./examples.js";
import { itemsOf, listed, terrainsIn } from "./legend.js";
import { FLOOR, Painting, markersAt, terrainOf } from "./painting.js";
import { ProfileBoxes } from "./profile.js";
import { cellsCall } from "./reading.js";

/** @typedef {import("./draft.js").Request} Request */
/** @typedef {import("./painting.js").Meaning} Meaning */
/** @typedef {import("./painting.js").Paint} Paint */
/** @typedef {import("./reading.js").Reading} Reading */

const DEFAULT_RANGE = 6;
const ONLY_FOR_ROUTES = {
  goal: undefined,
  goals: undefined,
  within: undefined,
  line_of_sight: undefined,
  allow_partial: undefined,
  path_format: undefined,
};
const ONLY_FOR_FIELDS = { sources: undefined, direction: undefined, max_cost: undefined, include: undefined };

/**
 * @param {Request} request
 * @returns {Record<string, Meaning>}
 */
function brushes({ legend }) {
  const own = terrainsIn(legend).map(({ symbols, cost, kind }) => {
    const [symbol] = listed(symbols);
    return kind ? [kind, { role: "floor", kind }] : [`${symbol} costs ${cost}`, { role: "floor", symbol }];
  });
  return {
    wall: { role: "wall" },
    floor: FLOOR,
    ...(own.length ? Object.fromEntries(own) : { swamp: { role: "floor", cost: 4 } }),
    start: { role: "start" },
    goal: { role: "goal" },
    link: { role: "link" },
    "thin wall": { role: "thin wall" },
    ledge: { role: "ledge" },
  };
}

/**
 * What a pasted request was most likely meant to show.
 * @param {Request} request
 * @returns {string}
 */
function defaultView({ max_cost, include, sources, direction }) {
  if (max_cost !== undefined && include !== "flow" && include !== "both") return "range";
  return include || sources || direction ? "flow" : "route";
}

/**
 * @param {import("./board.js").Place} from
 * @param {import("./board.js").Place} to Its neighbour.
 * @returns {string}
 */
function sideTowards(from, to) {
  if (from.row === to.row) return to.col > from.col ? "right" : "left";
  return to.row > from.row ? "bottom" : "top";
}

/**
 * @param {Request} request
 * @param {Paint[]} paint
 * @param {Reading | undefined} reading
 * @returns {{ request: Request, remarks: string[] }}
 */
export function withPaint(request, paint, reading) {
  const painted = { ...request };
  const [edits, links] = [itemsOf(request.edits), itemsOf(request.links)];
  const painting = new Painting({ paint }, reading);
  /** @type {Set<string>} */
  const remarks = new Set();
  for (const { row, col, role, cost, symbol, kind, to } of painting.work.paint) {
    const place = { row, col };
    const terrain = terrainOf(request.legend, { symbol, kind });
    if (terrain) edits.push({ ...place, ...(terrain.kind ? { kind: terrain.kind } : { tile: "floor", cost: terrain.cost }) });
    else if (kind ?? symbol) remarks.add(`The legend has no cost for “${kind ?? symbol}” now, so that paint is left out until it has.`);
    else if (role === "wall" || role === "floor") edits.push({ ...place, tile: role, cost });
    if (role === "link" && to) links.push({ from: place, to });
    if (role === "thin wall" && to) edits.push({ ...place, side: sideTowards(place, to), edge: "wall" });
    if (role === "ledge" && to) edits.push({ ...place, side: sideTowards(place, to), edge: "one_way" });
    if (role === "goal") Object.assign(painted, { goal: place, goals: undefined });
    if (role !== "start") continue;
    Object.assign(painted, { start: place, sources: undefined });
    const ground = painting.groundAt(place);
    // Water is no wall, although it is read as one.
    if (ground.role === "wall" && !terrainOf(request.legend, ground)) {
      edits.push({ ...place, tile: "floor" });
      remarks.add("The start stands on a wall, so that cell counts as floor.");
    }
  }
  const lists = { edits: edits.length ? edits : undefined, links: links.length ? links : undefined };
  return { request: { ...painted, ...lists }, remarks: [...remarks] };
}

/**
 * Only then can a route lead towards a goal that it cannot reach.
 * @param {Request} request
 * @param {Reading | undefined} reading
 * @returns {boolean}
 */
function hasOneGoal({ goal, goals }, reading) {
  if (goal || goals || !reading) return Boolean(goal);
  const markers = (reading.symbols ?? []).filter(({ role }) => role === "goal").map(({ symbol }) => symbol);
  return reading.cells.flat().filter((symbol) => markers.includes(symbol)).length <= 1;
}

/**
 * @param {import("./grids.js").Answer} answer
 * @param {string} step What one is called.
 * @returns {string}
 */
function describeRoute({ reachable, reason, steps, cost, goal }, step) {
  if (!reachable) return `Not reachable: ${reason?.replaceAll("_", " ")}.`;
  const nearest = goal ? ` The nearest goal is at row ${goal.row}, column ${goal.col}.` : "";
  return `Reachable in ${steps} ${step}${steps === 1 ? "" : "s"}, at a cost of ${Number(cost?.toFixed(2))}.${nearest}`;
}

/**
 * Which cells a field counts.
 * @param {Request} body
 * @returns {string}
 */
function reachedCells({ include, direction, sources, max_cost }) {
  const way = include === "flow" ? ` with a way ${direction} ${sources ? "a source" : "the start"}` : "";
  return `Cells${way}${max_cost === undefined ? "" : ` within a cost of ${max_cost}`}`;
}

/** @type {import("./grids.js").World["question"]} */
function question(unpainted, paint, reading, view) {
  const { request, remarks: aboutPaint } = withPaint(unpainted, paint, reading);
  const remarks = () => aboutPaint;
  if (view === "route") {
    const defaults = { path_format: "corners", allow_partial: hasOneGoal(request, reading) || undefined };
    const step = request.moves === "any_angle" ? "segment" : "step";
    const body = { ...defaults, ...request, ...ONLY_FOR_FIELDS };
    return { path: "maze/path", body, describe: (answer) => describeRoute(answer, step), remarks };
  }
  const [defaults, include] = view === "flow" ? [{ direction: "to" }, "flow"] : [{ max_cost: DEFAULT_RANGE }, "none"];
  const body = { ...defaults, ...request, ...ONLY_FOR_ROUTES, include };
  return { path: "maze/distances", body, describe: ({ reached }) => `${reachedCells(body)}: ${reached}.`, remarks };
}

/** @type {import("./grids.js").World} */
export const MAZE = {
  examples: MAZES,
  brushes,
  defaultView,
  markersIn: ({ start, goal }) => markersAt({ start, goal }),
  readingCall: cellsCall,
  question,
  parts: [ProfileBoxes],
};
