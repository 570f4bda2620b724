// The Maze tab's brushes, questions and words. Its paint becomes `edits`, `start`, `goal` and `links`.

import { MAZES } from "./examples.js";
import { FLOOR, Painting, markersAt } from "./painting.js";
import { layoutOf } from "./reading.js";
import { listed } from "./symbols.js";

/** @typedef {import("./draft.js").Request} Request */
/** @typedef {import("./painting.js").Meaning} Meaning */
/** @typedef {import("./painting.js").Paint} Paint */
/** @typedef {import("./reading.js").Reading} Reading */

const DEFAULT_RANGE = 6;
const ONLY_FOR_ROUTES = { goal: undefined, goals: undefined, within: undefined, allow_partial: undefined, path_format: undefined };
const ONLY_FOR_FIELDS = { sources: undefined, direction: undefined, max_cost: undefined, include: undefined };

/**
 * @param {unknown} list
 * @returns {any[]} Anything else is passed on, for the service to refuse.
 */
const itemsOf = (list) => [list ?? []].flat();

/**
 * @param {Request} request
 * @returns {Meaning[]} One for each cost in its legend.
 */
const terrains = ({ legend }) =>
  itemsOf(legend?.costs)
    .filter((entry) => typeof entry?.cost === "number")
    .map(({ symbols, cost }) => ({ role: "floor", cost, symbol: listed(symbols)[0] }));

/**
 * @param {Request} request
 * @returns {Record<string, Meaning>}
 */
function brushes(request) {
  const own = terrains(request).map((terrain) => [`${terrain.symbol} costs ${terrain.cost}`, terrain]);
  return {
    wall: { role: "wall" },
    floor: FLOOR,
    ...(own.length ? Object.fromEntries(own) : { swamp: { role: "floor", cost: 4 } }),
    start: { role: "start" },
    goal: { role: "goal" },
    link: { role: "link" },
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
 * @param {Request} request
 * @param {Paint[]} paint
 * @param {Reading | undefined} reading
 * @returns {Request}
 */
function withPaint(request, paint, reading) {
  const painted = { ...request };
  const [edits, links] = [itemsOf(request.edits), itemsOf(request.links)];
  const costs = new Map(terrains(request).map(({ symbol, cost }) => [symbol, cost]));
  const painting = new Painting(paint, reading);
  for (const { row, col, role, cost, symbol, to } of painting.paint) {
    const place = { row, col };
    if (role === "wall" || role === "floor") edits.push({ ...place, tile: role, cost: costs.get(symbol) ?? cost });
    if (role === "link" && to) links.push({ from: place, to });
    if (role === "start") Object.assign(painted, { start: place, sources: undefined });
    if (role === "goal") Object.assign(painted, { goal: place, goals: undefined });
    const isMarker = role === "start" || role === "goal";
    if (isMarker && painting.groundAt(place).role === "wall") edits.push({ ...place, tile: "floor" });
  }
  return { ...painted, edits: edits.length ? edits : undefined, links: links.length ? links : undefined };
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
 * @returns {string}
 */
function describeRoute({ reachable, reason, steps, cost, goal }) {
  if (!reachable) return `Not reachable: ${reason?.replaceAll("_", " ")}.`;
  const nearest = goal ? ` The nearest goal is at row ${goal.row}, column ${goal.col}.` : "";
  return `Reachable in ${steps} ${steps === 1 ? "step" : "steps"}, at a cost of ${Number(cost?.toFixed(2))}.${nearest}`;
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
  const request = withPaint(unpainted, paint, reading);
  const remarks = () => (paint.some(({ role, to }) => role === "link" && !to) ? ["Now pick the link's other end."] : []);
  if (view === "route") {
    const defaults = { path_format: "corners", allow_partial: hasOneGoal(request, reading) || undefined };
    return { path: "maze/path", body: { ...defaults, ...request, ...ONLY_FOR_FIELDS }, describe: describeRoute, remarks };
  }
  const [defaults, include] = view === "flow" ? [{ direction: "to" }, "flow"] : [{ max_cost: DEFAULT_RANGE }, "none"];
  const body = { ...defaults, ...request, ...ONLY_FOR_ROUTES, include };
  return { path: "maze/distances", body, describe: ({ reached }) => `${reachedCells(body)}: ${reached}.`, remarks };
}

/** @type {import("./grids.js").World["readingCall"]} */
function readingCall(request) {
  const { legend, numbers, start, sources } = request;
  // A field needs no goal, and this one stops at its start.
  const field = { start, sources, max_cost: 0, include: "none" };
  return { path: "maze/distances", body: { ...layoutOf(request), legend, numbers, ...field } };
}

/** @type {import("./grids.js").World} */
export const MAZE = {
  examples: MAZES,
  brushes,
  defaultView,
  markersIn: ({ start, goal }) => markersAt({ start, goal }),
  readingCall,
  question,
};
