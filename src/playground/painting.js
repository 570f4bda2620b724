// What a stroke of a brush does to the paint that lies on a grid.

import { Refusal } from "./api.js";

/** @typedef {import("./board.js").Place} Place */
/** @typedef {import("./reading.js").Reading} Reading */
/** @typedef {"wall" | "floor" | "start" | "goal" | "link" | "rogue" | "gold" | "monster" | "exit"} Role */

/**
 * A `symbol` is the letter of a monster, or that of the legend's entry which has the cost.
 * @typedef {{ role: Role, cost?: number, symbol?: string }} Meaning
 */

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
function meaningInText(reading, { row, col }) {
  const symbol = reading?.cells[row]?.[col];
  if (!reading || symbol === undefined) return FLOOR;
  if (reading.symbols) return reading.symbols.find((known) => known.symbol === symbol) ?? FLOOR;
  return Number(symbol) > 0 ? { role: "floor", cost: Number(symbol) } : { role: "wall" };
}

/**
 * The markers among a request's `fields`.
 * @param {Partial<Record<Role, any>>} fields
 * @returns {Paint[]}
 */
export const markersAt = (fields) =>
  Object.entries(fields)
    .filter(([, place]) => place)
    .map(([role, { row, col }]) => ({ role: /** @type {Role} */ (role), row, col }));

/** Markers stand on top of the ground, so moving one leaves its cell as it was. */
export class Painting {
  /**
   * @param {Paint[]} paint
   * @param {Reading | undefined} reading
   */
  constructor(paint, reading) {
    this.reading = reading;
    this.links = paint.filter(({ role }) => role === "link");
    this.movedMarkers = new Map(paint.filter(({ role }) => MARKERS.includes(role)).map((each) => [each.role, each]));
    const ground = paint.filter(({ role }) => role !== "link" && !MARKERS.includes(role));
    this.cells = new Map(ground.map((each) => [keyOf(each), each]));
  }

  /** @returns {Paint[]} */
  get paint() {
    return [...this.cells.values(), ...this.movedMarkers.values(), ...this.links];
  }

  /** @returns {Paint[]} Those that are not where the text's symbols have them. */
  get markers() {
    const given = this.reading?.markers?.filter(({ role }) => !this.movedMarkers.has(role));
    return [...this.movedMarkers.values(), ...(given ?? [])];
  }

  /**
   * @param {Place} place
   * @returns {Meaning}
   */
  groundAt(place) {
    const inText = meaningInText(this.reading, place);
    const hasMovedAway = MARKERS.includes(inText.role) && this.markers.some(({ role }) => role === inText.role);
    return this.cells.get(keyOf(place)) ?? (hasMovedAway ? FLOOR : inText);
  }

  /**
   * @param {Place} place
   * @returns {Meaning}
   */
  meaningAt(place) {
    return this.markers.find((marker) => keyOf(marker) === keyOf(place)) ?? this.groundAt(place);
  }

  /**
   * @param {Place[]} places
   * @param {Meaning} brush
   */
  stroke(places, brush) {
    if (brush.role === "link") return this.link(places[0], places[places.length - 1]);
    const free = places.filter((place) => !MARKERS.includes(this.meaningAt(place).role));
    const [first, last] = [this.meaningAt(places[0]), free[free.length - 1]];
    if (!last) throw new Refusal({ code: "marker", detail: `The ${first.role} stands there. Move it first.` });

    if (MARKERS.includes(brush.role)) {
      this.movedMarkers.set(brush.role, { ...last, role: brush.role });
    } else if (places.length === 1 && brush !== FLOOR && isAlike(first, brush)) {
      this.clear(last, brush);
    } else if (brush.role === "monster" && first.role === "monster") {
      this.clear(places[0], brush);
      this.fill([last], first);
    } else {
      this.fill(free, brush);
    }
  }

  /**
   * @param {Place[]} places
   * @param {Meaning} brush
   */
  fill(places, { role, cost, symbol }) {
    for (const { row, col } of places) this.cells.set(keyOf({ row, col }), { row, col, role, cost, symbol });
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
