// What a stroke of a brush does to the paint that lies on a grid.

import { Refusal } from "./api.js";
import { itemsOf, listed, terrainsIn } from "./legend.js";

/** @typedef {import("./board.js").Place} Place */
/** @typedef {import("./reading.js").Reading} Reading */
/** @typedef {"link" | "thin wall" | "ledge" | "unit"} PairRole */
/** @typedef {"wall" | "floor" | "start" | "goal" | "rogue" | "gold" | "monster" | "exit" | PairRole} Role */

/**
 * A `symbol` is the letter of a monster, or names an entry of the legend's costs, as a `kind` does. Paint keeps only that
 * name, so it always has the entry's present cost.
 * @typedef {{ role: Role, cost?: number, symbol?: string, kind?: string }} Meaning
 */

/**
 * A pair's first end has no `to` until its second is picked.
 * @typedef {Place & Meaning & { to?: Place }} Paint
 */

/** @type {Meaning} */
export const FLOOR = { role: "floor" };
/** The roles that are moved, not added. */
export const MARKERS = ["start", "goal", "rogue"];
/** Those that lie along the side between two cells. */
export const EDGES = ["thin wall", "ledge"];
/** Those that have two ends. */
export const PAIRS = ["link", "unit", ...EDGES];
/** None of these takes the place of another. */
const PIECES = ["rogue", "gold", "monster", "exit"];

/**
 * @param {Place} place
 * @returns {string}
 */
export const keyOf = ({ row, col }) => `${row},${col}`;

/**
 * @param {string} detail
 * @returns {Refusal}
 */
const refusal = (detail) => new Refusal({ code: "paint", detail });

/**
 * The markers among a request's `fields`.
 * @param {Partial<Record<Role, any>>} fields
 * @returns {Paint[]}
 */
export const markersAt = (fields) =>
  Object.entries(fields)
    .filter(([, place]) => place)
    .map(([role, { row, col }]) => ({ role: /** @type {Role} */ (role), row, col }));

/**
 * The legend's entry that some floor names.
 * @param {import("./legend.js").Legend | undefined} legend
 * @param {Partial<Meaning>} floor
 * @returns {import("./legend.js").Terrain | undefined}
 */
export const terrainOf = (legend, { symbol, kind }) =>
  terrainsIn(legend).find((entry) => (kind ? entry.kind === kind : symbol !== undefined && listed(entry.symbols).includes(symbol)));

/**
 * A cell has at most one unit, and a side at most one edge. Links never replace each other.
 * @param {Paint} pair
 * @param {Paint} earlier
 * @returns {boolean}
 */
function replaces(pair, earlier) {
  if (pair.role === "unit") return keyOf(earlier) === keyOf(pair);
  /** @type {(edge: Paint) => string} The same, whichever way it was drawn. */
  const sideOf = (edge) => [edge, edge.to ?? edge].map(keyOf).sort().join(" ");
  return EDGES.includes(pair.role) && EDGES.includes(earlier.role) && sideOf(pair) === sideOf(earlier);
}

/** Markers stand on top of the ground, so moving one leaves its cell as it was. */
export class Painting {
  /**
   * @param {Pick<import("./draft.js").Work, "paint" | "lifted">} work
   * @param {Reading | undefined} reading
   */
  constructor({ paint, lifted }, reading) {
    this.reading = reading;
    this.lifted = lifted;
    this.pairs = paint.filter(({ role }) => PAIRS.includes(role));
    this.movedMarkers = new Map(paint.filter(({ role }) => MARKERS.includes(role)).map((each) => [each.role, each]));
    const ground = paint.filter(({ role }) => !PAIRS.includes(role) && !MARKERS.includes(role));
    this.cells = new Map(ground.map((each) => [keyOf(each), each]));
  }

  /** @returns {Pick<import("./draft.js").Work, "paint" | "lifted">} */
  get work() {
    return { paint: [...this.cells.values(), ...this.movedMarkers.values(), ...this.pairs], lifted: this.lifted };
  }

  /** @returns {Paint[]} Those that are not where the text's symbols have them. */
  get markers() {
    const given = this.reading?.markers?.filter(({ role }) => !this.movedMarkers.has(role));
    return [...this.movedMarkers.values(), ...(given ?? [])];
  }

  /**
   * What a cell is in the user's own text, after any `edits` that it has.
   * @param {Place} place
   * @returns {Meaning}
   */
  meaningInText({ row, col }) {
    const { cells, symbols, request } = this.reading ?? {};
    const symbol = cells?.[row]?.[col];
    const meaning = symbols?.find((known) => known.symbol === symbol);
    if (meaning && MARKERS.includes(meaning.role)) return meaning;
    /** @type {(edit: any) => boolean} */
    const covers = (edit) => row >= edit.row && row < edit.row + (edit.rows ?? 1) && col >= edit.col && col < edit.col + (edit.cols ?? 1);
    const edit = itemsOf(request?.edits).filter((each) => (each?.tile ?? each?.kind) && covers(each)).pop();
    if (edit) {
      const name = edit.tile ?? edit.kind;
      return name === "wall" || name === "floor" ? { role: name, cost: edit.cost } : { role: "floor", kind: name };
    }
    if (symbol === undefined || symbols) return meaning ?? FLOOR;
    return Number(symbol) > 0 ? { role: "floor", cost: Number(symbol) } : { role: "wall" };
  }

  /**
   * @param {Place} place
   * @returns {Meaning}
   */
  groundAt(place) {
    const inText = this.meaningInText(place);
    const hasMovedAway = MARKERS.includes(inText.role) && this.markers.some(({ role }) => role === inText.role);
    return this.cells.get(keyOf(place)) ?? (hasMovedAway ? FLOOR : inText);
  }

  /**
   * @param {Place} place
   * @returns {Meaning}
   */
  meaningAt(place) {
    const units = this.pairs.filter(({ role }) => role === "unit");
    return [...this.markers, ...units].find((each) => keyOf(each) === keyOf(place)) ?? this.groundAt(place);
  }

  /**
   * @param {Meaning} one
   * @param {Meaning} other
   * @returns {boolean}
   */
  isAlike(one, other) {
    /** @type {(meaning: Meaning) => unknown} */
    const essence = (meaning) => terrainOf(this.reading?.request?.legend, meaning) ?? `${meaning.role} ${meaning.cost ?? 1}`;
    return essence(one) === essence(other);
  }

  /**
   * Whether a drag from this cell moves something, and so must not scroll the page.
   * @param {Place} place
   * @param {Meaning} brush
   * @returns {boolean}
   */
  isHandle(place, { role }) {
    return (role === "monster" || MARKERS.includes(role)) && this.meaningAt(place).role === role;
  }

  /**
   * @param {Place[]} places
   * @param {Meaning} brush
   */
  stroke(places, brush) {
    const end = places[places.length - 1];
    if (PAIRS.includes(brush.role)) return this.pair(places[0], EDGES.includes(brush.role) ? (places[1] ?? end) : end, brush.role);

    /** @type {(place: Place) => boolean} */
    const isTaken = (place) => {
      const { role } = this.meaningAt(place);
      return [...MARKERS, "unit"].includes(role) || (PIECES.includes(role) && PIECES.includes(brush.role) && role !== brush.role);
    };
    const first = this.meaningAt(places[0]);
    const isMove = MARKERS.includes(brush.role) || (brush.role === "monster" && first.role === "monster" && places.length > 1);
    const free = (isMove ? [end] : places).filter((place) => !isTaken(place));
    const isOnAnotherMonster = isMove && keyOf(end) !== keyOf(places[0]) && this.meaningAt(end).role === "monster";
    if (!free.length || isOnAnotherMonster) throw refusal(`The ${this.meaningAt(end).role} stands there. Move it first.`);

    if (MARKERS.includes(brush.role)) {
      this.movedMarkers.set(brush.role, { ...end, role: brush.role });
    } else if (isMove) {
      this.clear(places[0], brush);
      this.fill([end], first);
    } else if (places.length === 1 && brush !== FLOOR && this.isAlike(first, brush)) {
      this.clear(end, brush);
      if (first.role === "monster") this.lifted = { role: first.role, symbol: first.symbol };
    } else if (brush.role === "monster" && this.lifted) {
      this.fill(free, this.lifted);
      this.lifted = undefined;
    } else {
      this.fill(free, brush);
    }
  }

  /**
   * @param {Place[]} places
   * @param {Meaning} brush
   */
  fill(places, { role, cost, symbol, kind }) {
    for (const { row, col } of places) this.cells.set(keyOf({ row, col }), { row, col, role, cost, symbol, kind });
  }

  /**
   * A click on a cell that has the brush's meaning already takes that away.
   * @param {Place} place
   * @param {Meaning} brush
   */
  clear(place, brush) {
    this.cells.delete(keyOf(place));
    if (this.isAlike(this.meaningAt(place), brush)) this.fill([place], FLOOR);
  }

  /**
   * A drag gives both ends, and a click gives one. A click on a unit takes it away.
   * @param {Place} first
   * @param {Place} last
   * @param {Role} role
   */
  pair(first, last, role) {
    const isClick = keyOf(first) === keyOf(last);
    const begun = this.pairs.find((each) => !each.to && each.role === role && isClick);
    const { row, col } = begun ?? first;
    const from = { row, col };
    const finished = this.pairs.filter(({ to }) => to);
    const kept = finished.filter((each) => !replaces({ ...from, role, to: last }, each));
    if (role === "unit") this.checkUnit(from, last, kept, Boolean(begun) || !isClick);

    if (keyOf(from) !== keyOf(last)) {
      const isBeside = Math.abs(from.row - last.row) + Math.abs(from.col - last.col) === 1;
      if (EDGES.includes(role) && !isBeside) throw refusal(`A ${role} lies between two cells that share a side.`);
      kept.push({ ...from, role, to: last });
    } else if (!begun && kept.length === finished.length) {
      kept.push({ ...from, role });
    }
    this.pairs = kept;
  }

  /**
   * @param {Place} start
   * @param {Place} goal
   * @param {Paint[]} others
   * @param {boolean} hasGoal
   */
  checkUnit(start, goal, others, hasGoal) {
    if (this.groundAt(start).role === "wall") throw refusal("A unit cannot stand on a wall.");
    if (this.markers.some((unit) => keyOf(unit) === keyOf(start))) throw refusal("A unit of the text stands there. Change it in the text.");
    const goals = [...this.markers, ...others].flatMap(({ to }) => (to ? [keyOf(to)] : []));
    if (hasGoal && goals.includes(keyOf(goal))) throw refusal("Another unit has that goal.");
  }
}
