// What a stroke of a brush does to the paint that lies on a grid.

import { Refusal } from "./api.js";

/** @typedef {import("./board.js").Place} Place */
/** @typedef {import("./reading.js").Reading} Reading */
/** @typedef {"wall" | "floor" | "start" | "goal" | "link" | "rogue" | "gold" | "monster" | "exit"} Role */
/** @typedef {{ role: Role, cost?: number }} Meaning */

/**
 * A link's first end has no `to` until its second is picked.
 * @typedef {Place & Meaning & { to?: Place }} Paint
 */

/** @type {Meaning} */
export const FLOOR = { role: "floor" };
/** The roles that are moved, not added. */
const MARKERS = ["start", "goal", "rogue"];

/**
 * @param {Meaning} one
 * @param {Meaning} other
 * @returns {boolean}
 */
const isAlike = (one, other) => one.role === other.role && (one.cost ?? 1) === (other.cost ?? 1);

/**
 * @param {Place} place
 * @returns {string}
 */
const keyOf = ({ row, col }) => `${row},${col}`;

/**
 * What a cell is in the user's own text.
 * @param {Reading | undefined} reading
 * @param {Place} place
 * @returns {Meaning}
 */
export function meaningInText(reading, { row, col }) {
  const symbol = reading?.cells[row]?.[col];
  if (!reading || symbol === undefined) return FLOOR;
  if (reading.symbols) return reading.symbols.find((known) => known.symbol === symbol) ?? FLOOR;
  return Number(symbol) > 0 ? { role: "floor", cost: Number(symbol) } : { role: "wall" };
}

/**
 * Leaves out what lies beyond a grid that has since been cut down.
 * @param {Paint[]} paint
 * @param {Reading | undefined} reading
 * @returns {Paint[]}
 */
export function paintInside(paint, reading) {
  /** @type {(place: Place) => boolean} */
  const isInside = ({ row, col }) => !reading || reading.cells[row]?.[col] !== undefined;
  return paint.filter((each) => isInside(each) && isInside(each.to ?? each));
}

export class Painting {
  /**
   * @param {Paint[]} paint
   * @param {Reading | undefined} reading
   */
  constructor(paint, reading) {
    this.reading = reading;
    this.links = paint.filter(({ role }) => role === "link");
    this.cells = new Map(paint.filter(({ role }) => role !== "link").map((each) => [keyOf(each), each]));
    this.movedMarkers = paint.map(({ role }) => role).filter((role) => MARKERS.includes(role));
  }

  /** @returns {Paint[]} */
  get paint() {
    return [...this.cells.values(), ...this.links];
  }

  /**
   * @param {Place} place
   * @returns {Meaning}
   */
  meaningAt(place) {
    const inText = meaningInText(this.reading, place);
    return this.cells.get(keyOf(place)) ?? (this.movedMarkers.includes(inText.role) ? FLOOR : inText);
  }

  /**
   * @param {Place[]} places
   * @param {Meaning} brush
   */
  stroke(places, brush) {
    if (brush.role === "link") return this.link(places[0], places[places.length - 1]);
    const free = places.filter((place) => !MARKERS.includes(this.meaningAt(place).role));
    if (!free.length) {
      const { role } = this.meaningAt(places[0]);
      throw new Refusal({ code: "marker", detail: `The ${role} stands there. Move it first.` });
    }
    if (MARKERS.includes(brush.role)) return this.moveMarker(free[free.length - 1], brush);
    const isClearing = places.length === 1 && brush !== FLOOR && isAlike(this.meaningAt(places[0]), brush);
    if (isClearing) this.clear(places[0], brush);
    else this.fill(free, brush);
  }

  /**
   * @param {Place[]} places
   * @param {Meaning} brush
   */
  fill(places, { role, cost }) {
    for (const { row, col } of places) this.cells.set(keyOf({ row, col }), { row, col, role, cost });
  }

  /**
   * A click on a cell that has the brush's meaning already takes that away.
   * @param {Place} place
   * @param {Meaning} brush
   */
  clear(place, brush) {
    this.cells.delete(keyOf(place));
    if (isAlike(this.meaningAt(place), brush)) this.fill([place], FLOOR);
  }

  /**
   * @param {Place} place
   * @param {Meaning} brush
   */
  moveMarker(place, brush) {
    for (const [key, { role }] of this.cells) {
      if (role === brush.role) this.cells.delete(key);
    }
    this.fill([place], brush);
  }

  /**
   * A drag gives both ends, and a click gives one.
   * @param {Place} first
   * @param {Place} last
   */
  link(first, last) {
    const from = this.links.find(({ to }) => !to) ?? first;
    this.links = this.links.filter(({ to }) => to);
    if (keyOf(from) !== keyOf(last)) this.links.push({ ...from, role: "link", to: last });
    else if (from === first) this.links.push({ ...from, role: "link" });
  }
}
