// Writing paint into a level in the user's own symbols, since a dungeon's request has no `edits`.

import { Refusal } from "./api.js";
import { listed, symbolInJson } from "./legend.js";

/** @typedef {import("./legend.js").Legend} Legend */
/** @typedef {import("./painting.js").Role} Role */
/** @typedef {import("./reading.js").Reading} Reading */

/** @type {Partial<Record<Role, string>>} */
const BUILT_IN = { wall: "#", floor: ".", gold: "$", monster: "m", exit: ">", rogue: "@" };
const PLAIN_FLOORS = [".", "0", " "];
const SPARE_SYMBOLS = [..."~^%+=:!?abcdefghijklnopqrstuvwxyz"];
const SPARE_NUMBERS = Array.from({ length: 100 }, (_, number) => String(number));

export class Symbols {
  /** @type {Map<Role, string>} */
  added = new Map();

  /**
   * @param {Reading} reading
   * @param {Legend} legend
   */
  constructor(reading, legend) {
    /** It gains any symbol that a brush needs. */
    this.legend = { ...legend };
    const named = Object.entries(legend).filter(([key]) => key in BUILT_IN);
    /** The legend's come first, since the user chose those. */
    this.known = [
      ...named.flatMap(([role, symbols]) => listed(symbols).map((symbol) => ({ role, symbol }))),
      ...(reading.symbols ?? []),
    ];
    this.inGrid = (reading.symbols ?? []).map(({ symbol }) => symbol);
    this.isOfNumbers = this.inGrid.every((symbol) => typeof symbolInJson(symbol) === "number");
  }

  /**
   * @param {Role} role
   * @returns {string}
   */
  for(role) {
    return this.added.get(role) ?? this.choose(role);
  }

  /**
   * @param {Role} role
   * @returns {string}
   */
  choose(role) {
    const own = this.known.filter((known) => known.role === role).map(({ symbol }) => symbol);
    const named = own.filter((symbol) => listed(this.legend[role]).includes(symbol));
    if (role === "floor") {
      // Any other floor may be a trap or water, unless it is the legend's only one.
      const plain = PLAIN_FLOORS.find((symbol) => own.includes(symbol) && this.inGrid.includes(symbol));
      if (this.isOfNumbers) return plain ?? own[0] ?? this.add(role);
      return plain ?? (new Set(named).size === 1 ? named[0] : this.add(role));
    }
    // Beside a visible wall, a space lies outside the level.
    return named.find((symbol) => this.inGrid.includes(symbol)) ?? own.find((symbol) => symbol !== " ") ?? own[0] ?? this.add(role);
  }

  /**
   * @param {Role} role
   * @returns {string}
   */
  add(role) {
    const taken = this.known.map(({ symbol }) => symbol);
    const symbol = (this.isOfNumbers ? SPARE_NUMBERS : [BUILT_IN[role], ...SPARE_SYMBOLS]).find((spare) => spare && !taken.includes(spare));
    if (!symbol) throw new Refusal({ code: "legend", detail: `Name a symbol for ${role} in the legend.` });
    this.known.push({ role, symbol });
    this.added.set(role, symbol);
    // `other` turns the built-in symbols off.
    if (symbol !== BUILT_IN[role] || this.legend.other) {
      this.legend[role] = [...listed(this.legend[role]), symbol].map(symbolInJson);
    }
    return symbol;
  }
}
