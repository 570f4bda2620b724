// The Traffic tab's brushes, question and words. A painted unit has its start and its goal.

import { FLEETS } from "./examples.js";
import { itemsOf } from "./legend.js";
import { withPaint } from "./maze.js";
import { FLOOR } from "./painting.js";
import { Player } from "./player.js";
import { cellsCall } from "./reading.js";
import { ScatterButton } from "./scatter.js";

/** @typedef {import("./grids.js").Answer} Answer */

const CORNER = { row: 0, col: 0 };

/**
 * @param {Answer} answer
 * @returns {string}
 */
function describe({ results = [], ticks, reason }) {
  const arrived = results.filter(({ arrival }) => arrival !== undefined).length;
  const why = { impossible: " No plan can bring them all.", out_of_effort: " No plan was found for them all." }[reason ?? ""] ?? "";
  return `Units at their goals after ${ticks} ${ticks === 1 ? "tick" : "ticks"}: ${arrived} of ${results.length}.${why}`;
}

/**
 * @param {Answer} answer
 * @returns {string[]}
 */
function unreachable({ results = [] }) {
  const count = results.filter(({ reason }) => reason).length;
  return count ? [`Goals that their unit could not reach even alone: ${count}.`] : [];
}

/** @type {import("./grids.js").World["question"]} */
function question(unpainted, paint, reading) {
  const { request, remarks } = withPaint(unpainted, paint, reading);
  const painted = paint.flatMap(({ role, row, col, to }) => (role === "unit" && to ? [{ start: { row, col }, goal: to }] : []));
  const units = [...itemsOf(request.units), ...painted];
  if (units.length) {
    const body = { effort: "quick", ...request, units, path_format: "cells" };
    return { path: "maze/traffic", body, describe, remarks: (answer) => [...remarks, ...unreachable(answer)] };
  }
  // A plan needs a unit, so a field stands in to draw the map.
  const { path, body } = readingCall(request);
  const { edits, links, moves, profile } = request;
  return { path, body: { ...body, edits, links, moves, profile }, describe: () => "Place a unit, or scatter some.", remarks: () => remarks };
}

/** @type {import("./grids.js").World["readingCall"]} */
const readingCall = (request) => cellsCall({ ...request, start: CORNER, sources: undefined });

/** @type {import("./grids.js").World} */
export const TRAFFIC = {
  examples: FLEETS,
  brushes: () => ({ unit: { role: "unit" }, wall: { role: "wall" }, floor: FLOOR }),
  defaultView: () => "",
  markersIn: ({ units }) => itemsOf(units).flatMap((unit) => (unit?.start ? [{ ...unit.start, role: "unit", to: unit.goal }] : [])),
  readingCall,
  question,
  parts: [Player, ScatterButton],
};
