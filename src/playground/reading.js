// How the service reads the user's grid. The page itself knows no grid format.

import { call } from "./api.js";
import { outlineOf } from "./following.js";

/** @typedef {import("./draft.js").Request} Request */

/**
 * @typedef {object} Reading An answer's `read_as`.
 * @property {string[][]} cells
 * @property {(import("./painting.js").Meaning & { symbol: string })[]} [symbols] A table of costs has none.
 * @property {import("./following.js").Outline} outline
 * @property {import("./painting.js").Paint[]} [markers] Those that the request gives as fields, in place of any symbols.
 */

/** An echo has to fit the service's limit on listed cells. */
const LONGEST_ECHOED_REQUEST = 1_100_000;

/**
 * The fields that say how to cut the grid into cells.
 * @param {Request} request
 * @returns {Request}
 */
export const layoutOf = ({ grid, cols, skip_rows, skip_cols }) => ({ grid, cols, skip_rows, skip_cols });

/**
 * @param {string} path
 * @param {Request} fields
 * @returns {Promise<Reading | undefined>} Absent if the service refuses the grid. Any other failure is thrown.
 */
export const read = (path, fields) =>
  call(path, { ...fields, echo: true }).then(
    ({ read_as }) => ({ ...read_as, outline: outlineOf(read_as.cells) }),
    (error) => (error.problem?.status === 422 ? undefined : Promise.reject(error)),
  );

/**
 * Cells as a grid that can be read in only one way.
 * @param {string[][]} cells
 * @returns {(string | number)[][]}
 */
export const matrixOf = (cells) => cells.map((row) => row.map(symbolInJson));

/**
 * @param {string} symbol
 * @returns {string | number} A string of several digits would be as many symbols.
 */
export const symbolInJson = (symbol) => (/^-?\d+$/.test(symbol) ? Number(symbol) : symbol);

/** Keeps the latest reading, so that painting and most options need no other. */
export class Reader {
  key = "";
  /** @type {Promise<Reading | undefined>} */
  reading = Promise.resolve(undefined);

  /** @param {import("./grids.js").World} world */
  constructor(world) {
    this.world = world;
  }

  /**
   * @param {Request} request
   * @returns {Promise<Reading | undefined>}
   */
  async read(request) {
    const { path, body } = this.world.readingCall(request);
    const key = JSON.stringify(body);
    if (!request.grid || key.length > LONGEST_ECHOED_REQUEST) return undefined;
    if (key !== this.key) [this.key, this.reading] = [key, read(path, body)];
    try {
      const reading = await this.reading;
      return reading && { ...reading, markers: this.world.markersIn(request) };
    } catch (error) {
      // The cause may pass, as when the server was down.
      if (key === this.key) this.key = "";
      throw error;
    }
  }
}
