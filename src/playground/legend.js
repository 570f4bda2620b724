// Reading and adding to a request's legend, which may be one that the service refuses.

/** @typedef {string | (string | number)[]} Symbols */
/** @typedef {{ symbols: Symbols, cost: number, kind?: string }} Terrain */

/**
 * @typedef {Partial<Record<import("./painting.js").Role, Symbols>> & { other?: string, costs?: Terrain[] }} Legend
 */

/**
 * @param {unknown} list
 * @returns {any[]} Anything else is passed on, for the service to refuse.
 */
export const itemsOf = (list) => [list ?? []].flat();

/**
 * A legend's symbols for one role.
 * @param {unknown} symbols
 * @returns {string[]}
 */
export const listed = (symbols) => (typeof symbols === "string" || Array.isArray(symbols) ? [...symbols].map(String) : []);

/**
 * @param {string} symbol
 * @returns {string | number} A string of several digits would be as many symbols.
 */
export const symbolInJson = (symbol) => (/^-?\d+$/.test(symbol) ? Number(symbol) : symbol);

/**
 * @param {Legend | undefined} legend
 * @returns {Terrain[]}
 */
export const terrainsIn = (legend) => itemsOf(legend?.costs).filter((entry) => typeof entry?.cost === "number");

/**
 * Adds the symbols of `more` that the legend does not name already.
 * @param {Legend} legend
 * @param {Legend} more
 * @returns {Legend}
 */
export function withSymbols(legend, more) {
  const { other, costs, ...roles } = legend;
  const named = [...Object.values(roles), ...terrainsIn({ costs }).map(({ symbols }) => symbols)].flatMap(listed);
  /** @type {Record<string, unknown>} */
  const merged = { ...legend };
  for (const [role, symbols] of Object.entries(more)) {
    const unnamed = listed(symbols).filter((symbol) => !named.includes(symbol));
    if (role === "other") merged.other = other ?? symbols;
    else if (unnamed.length || !listed(symbols).length) merged[role] = [...listed(merged[role]), ...unnamed].map(symbolInJson);
  }
  return merged;
}
