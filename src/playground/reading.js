// How the service reads the user's grid. The page itself knows no grid format.

import { call } from "./api.js";
import { followText, outlineOf } from "./following.js";
import { symbolInJson } from "./legend.js";

/** @typedef {import("./draft.js").Request} Request */

/**
 * @typedef {object} Reading An answer's `read_as`.
 * @property {string[][]} cells
 * @property {(import("./painting.js").Meaning & { symbol: string })[]} [symbols] A table of costs has none.
 * @property {import("./following.js").Outline} outline
 * @property {import("./painting.js").Paint[]} [markers] Those that the request gives as fields, in place of any symbols.
 * @property {Request} [request] The one that was read, with its `edits` and its `legend`.
 */

/** An echo has to fit the service's limit on listed cells. */
const LONGEST_ECHOED_REQUEST = 1_100_000;
const MOST_KEPT_READINGS = 3;

/**
 * The fields that say how to cut the grid into cells.
 * @param {Request} request
 * @returns {Request}
 */
export const layoutOf = ({ grid, cols, skip_rows, skip_cols }) => ({ grid, cols, skip_rows, skip_cols });

/**
 * The least that reads a maze: a field needs no goal, and this one stops at its start.
 * @param {Request} request
 * @returns {import("./api.js").Call}
 */
export function cellsCall(request) {
  const { legend, numbers, start, sources } = request;
  return { path: "maze/distances", body: { ...layoutOf(request), legend, numbers, start, sources, max_cost: 0, include: "none" } };
}

/**
 * @param {string} path
 * @param {Request} fields
 * @returns {Promise<Reading | undefined>} Absent if the service refuses the grid. Any other failure is thrown.
 */
export const read = (path, fields) =>
  call(path, { ...fields, echo: true }).then(
    ({ read_as }) => ({ ...read_as, outline: outlineOf(read_as) }),
    (error) => (error.problem?.status === 422 ? undefined : Promise.reject(error)),
  );

/**
 * Cells as a grid that can be read in only one way.
 * @param {string[][]} cells
 * @returns {(string | number)[][]}
 */
export const matrixOf = (cells) => cells.map((row) => row.map(symbolInJson));

/** Keeps the latest readings, so that painting and most options need no other. */
export class Reader {
  /** @type {Map<string, Promise<Reading | undefined>>} By their calls, the oldest first. */
  readings = new Map();

  /** @param {import("./grids.js").World} world */
  constructor(world) {
    this.world = world;
  }

  /**
   * @param {import("./draft.js").Draft} draft
   * @param {Request} request That of the draft.
   * @returns {Promise<Reading | undefined>}
   */
  async read(draft, request) {
    if (!request.grid) return undefined;
    const reading = (await this.ask(this.world.readingCall(request))) ?? (await this.readFromPaintedStart(draft, request));
    if (!reading) return undefined;
    const markers = this.world.markersIn(request);
    return { ...reading, request, markers, outline: { ...reading.outline, markers: [...reading.outline.markers, ...markers] } };
  }

  /**
   * A text that lacks its start is refused without the painted one, which must first follow any rows that were typed in.
   * @param {import("./draft.js").Draft} draft
   * @param {Request} request
   * @returns {Promise<Reading | undefined>}
   */
  async readFromPaintedStart(draft, request) {
    /** @type {(each: import("./painting.js").Paint) => boolean} */
    const isStart = ({ role }) => role === "start" || role === "rogue";
    if (!draft.paint.some(isStart)) return undefined;
    const anyCells = await this.ask(cellsCall({ ...layoutOf(request), legend: { other: "floor" }, start: { row: 0, col: 0 } }));
    const start = ((anyCells && followText(draft, anyCells.outline).paint) ?? draft.paint).find(isStart);
    return start && this.ask(this.world.readingCall({ ...request, start: { row: start.row, col: start.col } }));
  }

  /**
   * @param {import("./api.js").Call} call
   * @returns {Promise<Reading | undefined>}
   */
  async ask({ path, body }) {
    const key = JSON.stringify([path, body]);
    if (key.length > LONGEST_ECHOED_REQUEST) return undefined;
    const reading = this.readings.get(key) ?? read(path, body);
    this.readings.delete(key);
    this.readings = new Map([...this.readings, /** @type {const} */ ([key, reading])].slice(-MOST_KEPT_READINGS));
    try {
      return await reading;
    } catch (error) {
      // The cause may pass, as when the server was down.
      this.readings.delete(key);
      throw error;
    }
  }
}
