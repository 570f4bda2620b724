// Changes to a grid as the service read it, made in the user's own symbols.

import { Refusal } from "./panel.js";

/** @typedef {import("./board.js").Place} Place */
/** @typedef {import("./draft.js").Legend} Legend */
/** @typedef {"wall" | "floor" | "start" | "goal" | "rogue" | "gold" | "monster" | "exit"} Role */
/** @typedef {{ role: Role, cost?: number }} Meaning */
/** @typedef {Meaning & { symbol: string }} Brush Its symbol serves if the user has none for its meaning. */
/** @typedef {{ cells: string[][], symbols: Brush[] }} ReadAs */

/** @type {Brush} */
export const FLOOR = { role: "floor", symbol: "." };
/** The roles that are moved, not added. */
const MARKERS = ["start", "goal", "rogue"];
const SPARE_SYMBOLS = [..."~^%+=:!?abcdefghijklmnopqrstuvwxyz"];

/**
 * @param {import("./draft.js").Symbols} [symbols]
 * @returns {string[]}
 */
const listed = (symbols = []) => [...symbols].map(String);

/**
 * @param {Meaning} one
 * @param {Meaning} other
 * @returns {boolean}
 */
const isAlike = (one, other) => one.role === other.role && (one.cost ?? 1) === (other.cost ?? 1);

export class Painting {
  /** Whether a brush needed a symbol that the user's legend lacked. */
  hasNewLegend = false;

  /**
   * @param {ReadAs} readAs
   * @param {Legend} legend
   */
  constructor({ cells, symbols }, legend) {
    this.cells = structuredClone(cells);
    this.legend = structuredClone(legend);
    const { other, costs, ...roles } = legend;
    this.hasBuiltInSymbols = !other;
    /** @type {Brush[]} Those of the grid come first. */
    this.known = [...symbols];
    for (const [role, named] of Object.entries(roles)) {
      for (const symbol of listed(named ?? [])) this.known.push({ role: /** @type {Role} */ (role), symbol });
    }
    for (const { symbols: named, cost } of costs ?? []) {
      for (const symbol of listed(named)) this.known.push({ role: "floor", cost, symbol });
    }
  }

  /**
   * A click on a cell that has the brush's meaning already clears it.
   * @param {Place[]} places
   * @param {Brush} brush
   */
  stroke(places, brush) {
    const free = places.filter((place) => !MARKERS.includes(this.meaningAt(place).role));
    if (!free.length) {
      const { role } = this.meaningAt(places[0]);
      throw new Refusal({ code: "marker", detail: `The ${role} stands there. Move it first.` });
    }
    if (MARKERS.includes(brush.role)) return this.moveMarker(free[free.length - 1], brush);
    const isClearing = places.length === 1 && isAlike(this.meaningAt(places[0]), brush);
    this.fill(free, isClearing ? FLOOR : brush);
  }

  /**
   * @param {Place[]} places
   * @param {Brush} brush
   */
  fill(places, brush) {
    const symbol = this.symbolFor(brush);
    for (const { row, col } of places) this.cells[row][col] = symbol;
  }

  /**
   * @param {Place} place
   * @param {Brush} brush
   */
  moveMarker(place, brush) {
    const everywhere = this.cells.flatMap((symbols, row) => symbols.map((_, col) => ({ row, col })));
    const former = everywhere.filter((cell) => this.meaningAt(cell).role === brush.role);
    if (former.length) this.fill(former, FLOOR);
    this.fill([place], brush);
  }

  /**
   * @param {Place} place
   * @returns {Meaning}
   */
  meaningAt({ row, col }) {
    return this.known.find(({ symbol }) => symbol === this.cells[row][col]) ?? FLOOR;
  }

  /**
   * @param {Brush} brush
   * @returns {string}
   */
  symbolFor(brush) {
    const own = this.known.find((known) => isAlike(known, brush));
    if (own) return own.symbol;
    const taken = this.known.map(({ symbol }) => symbol);
    const symbol = [brush.symbol, ...SPARE_SYMBOLS].find((spare) => !taken.includes(spare));
    if (!symbol) throw new Refusal({ code: "legend", detail: `Name a symbol for ${brush.role} in the legend.` });
    this.known.push({ ...brush, symbol });
    if (brush.cost) {
      this.legend.costs = [...(this.legend.costs ?? []), { symbols: symbol, cost: brush.cost }];
      this.hasNewLegend = true;
    } else if (symbol !== brush.symbol || !this.hasBuiltInSymbols) {
      this.legend[brush.role] = symbol;
      this.hasNewLegend = true;
    }
    return symbol;
  }
}
