// Where the cells lie in a drawing, one unit apart.

/** @typedef {import("./board.js").Place} Place */

/** From a hexagon's centre to a corner. Rows of them lie one and a half of that apart. */
const RADIUS = 1 / Math.sqrt(3);

/** @type {Record<string, ((line: number) => number) | undefined>} How far each row, or each column, of hexagons is shifted. */
const SHIFTS = {
  hex_odd_r: (row) => (row % 2) / 2,
  hex_even_r: (row) => ((row + 1) % 2) / 2,
  hex_odd_q: (col) => (col % 2) / 2,
  hex_even_q: (col) => ((col + 1) % 2) / 2,
  hex_axial: (row) => row / 2,
};

export class Layout {
  /**
   * @param {{ rows: number, cols: number }} size
   * @param {string} [moves]
   */
  constructor({ rows, cols }, moves = "") {
    this.rows = rows;
    this.cols = cols;
    this.shift = SHIFTS[moves];
    this.hasShiftedColumns = moves.endsWith("_q");
    const last = this.centreOf({ row: rows - 1, col: cols - 1 });
    const onHexagons = this.hasShiftedColumns ? [last.x + RADIUS, rows + 0.5] : [Math.max(cols, last.x) + 0.5, last.y + RADIUS];
    const [width, height] = this.shift ? onHexagons : [cols, rows];
    this.width = width;
    this.height = height;
  }

  /**
   * @param {Place} place
   * @returns {{ x: number, y: number }}
   */
  centreOf({ row, col }) {
    if (!this.shift) return { x: col + 0.5, y: row + 0.5 };
    if (this.hasShiftedColumns) return { x: RADIUS * (1 + 1.5 * col), y: row + 0.5 + this.shift(col) };
    return { x: col + 0.5 + this.shift(row), y: RADIUS * (1 + 1.5 * row) };
  }

  /**
   * @param {number} row
   * @param {number} col
   * @returns {Place} The nearest cell.
   */
  within(row, col) {
    return {
      row: Math.max(0, Math.min(Math.floor(row), this.rows - 1)),
      col: Math.max(0, Math.min(Math.floor(col), this.cols - 1)),
    };
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Place} The nearest cell.
   */
  placeAt(x, y) {
    const { shift } = this;
    if (!shift) return this.within(y, x);
    const before = Math.max(0, Math.floor(((this.hasShiftedColumns ? x : y) / RADIUS - 1) / 1.5));
    const [one, other] = [before, before + 1].map((line) =>
      this.hasShiftedColumns ? this.within(y - shift(line), line) : this.within(line, x - shift(line)),
    );
    /** @type {(place: Place) => number} */
    const distance = (place) => Math.hypot(this.centreOf(place).x - x, this.centreOf(place).y - y);
    return distance(one) <= distance(other) ? one : other;
  }
}
