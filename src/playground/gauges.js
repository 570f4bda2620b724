// A flight's state in figures and words.

import { find } from "./dom.js";

/** @typedef {import("./flight.js").Session} Session */

/**
 * @param {HTMLElement} root
 * @param {import("./flight.js").State} [state] Absent if there is no flight.
 */
export function showGauges(root, state) {
  find(root, ".gauges", HTMLElement).style.visibility = state ? "" : "hidden";
  if (!state) return;
  const { h_speed, v_speed, rotate, fuel, power } = state;
  /** @type {[string, string, boolean][]} */
  const gauges = [
    ["h_speed", `${h_speed} m/s`, Math.abs(h_speed) <= 20],
    ["v_speed", `${v_speed} m/s`, Math.abs(v_speed) <= 40],
    ["rotate", `${rotate}°`, rotate === 0],
    ["fuel", `${fuel} litres`, fuel > 0],
  ];
  for (const [name, reading, safe] of gauges) {
    const gauge = find(root, `[data-gauge=${name}]`, HTMLElement);
    gauge.classList.toggle("unsafe", !safe);
    find(gauge, "dd", HTMLElement).textContent = `${safe ? "✓" : "✗"} ${reading}`;
  }
  find(root, "[data-gauge=fuel] small", HTMLElement).textContent = `burning ${power} a turn`;
}

/**
 * The drop to the nearest ground below, which in a cave is not the highest.
 * @param {Session} session
 * @returns {number} Infinity if there is none.
 */
function heightAboveGround({ surface, state: { x, y } }) {
  let nearest = Infinity;
  for (let index = 1; index < surface.length; index += 1) {
    const [fromX, fromY] = surface[index - 1];
    const [toX, toY] = surface[index];
    const share = (x - fromX) / (toX - fromX);
    const drop = y - (fromY + share * (toY - fromY));
    if (share >= 0 && share <= 1 && drop >= 0) nearest = Math.min(nearest, drop);
  }
  return Math.round(nearest);
}

/**
 * @param {Session} session
 * @returns {string}
 */
export function describe(session) {
  const { turn, status, reasons, state } = session;
  const why = reasons.length ? ` (${reasons.join(", ").replaceAll("_", " ")})` : "";
  const height = heightAboveGround(session);
  const above = status === "flying" && height < Infinity ? `, ${height} m above the ground` : "";
  return `Turn ${turn}: ${status}${why} at x ${state.x}, y ${state.y}${above}.${state.fuel ? "" : " Out of fuel."}`;
}
