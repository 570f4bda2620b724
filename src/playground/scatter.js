// The Traffic tab's button that places units at random.

import { call } from "./api.js";
import { find } from "./dom.js";
import { Painting, keyOf } from "./painting.js";
import { cellsCall } from "./reading.js";

/** @typedef {import("./board.js").Place} Place */

const MOST_UNITS = 100;
/** A small map gets one for so many of its cells. */
const CELLS_FOR_A_UNIT = 3;
/** The units go in the largest region that holds one of so many random cells. */
const REGIONS_TRIED = 3;

/**
 * @template T
 * @param {T[]} items
 * @returns {T[]}
 */
const shuffled = (items) =>
  items
    .map((item) => ({ item, rank: Math.random() }))
    .sort((one, other) => one.rank - other.rank)
    .map(({ item }) => item);

/**
 * @param {import("./draft.js").Request} request
 * @param {Place} start
 * @returns {Promise<Place[]>} The cells that it reaches.
 */
async function regionOf(request, start) {
  const { path, body } = cellsCall({ ...request, start, sources: undefined });
  const { edits, moves, profile } = request;
  /** @type {{ window?: Place, costs?: (number | null)[][] }} */
  const { window = start, costs = [] } = await call(path, { ...body, edits, moves, profile, max_cost: undefined, include: "costs" });
  return costs.flatMap((row, down) => row.flatMap((cost, across) => (cost === null ? [] : [{ row: window.row + down, col: window.col + across }])));
}

export class ScatterButton {
  isScattering = false;

  /**
   * @param {HTMLElement} root
   * @param {import("./history.js").History} history
   * @param {import("./solving.js").Solver} solver
   */
  constructor(root, history, solver) {
    this.button = find(root, "[name=scatter]", HTMLButtonElement);
    this.history = history;
    this.solver = solver;
    this.button.addEventListener("click", () => void this.scatter());
  }

  update() {
    this.button.disabled = this.isScattering || !this.solver.isCurrent || !this.solver.shown?.reading;
  }

  async scatter() {
    const { draft, reading, question } = this.solver.shown ?? {};
    if (!draft || !reading || !question) return;
    this.isScattering = true;
    this.update();
    try {
      const painting = new Painting(draft, reading);
      const cells = reading.cells.flatMap((symbols, row) => symbols.map((_, col) => ({ row, col })));
      const origins = shuffled(cells.filter((place) => painting.groundAt(place).role !== "wall")).slice(0, REGIONS_TRIED);
      const regions = await Promise.all(origins.map((origin) => regionOf(question.body, origin)));
      const [region = []] = regions.sort((one, other) => other.length - one.length);
      if (draft === this.history.latest) this.place(region, painting.markers);
    } catch (error) {
      this.solver.panel.warn(error, () => void this.scatter());
    }
    this.isScattering = false;
    this.update();
  }

  /**
   * @param {Place[]} region
   * @param {import("./painting.js").Paint[]} inText The units that stay.
   */
  place(region, inText) {
    const taken = new Set(inText.flatMap((unit) => [unit, unit.to ?? unit]).map(keyOf));
    const free = region.filter((place) => !taken.has(keyOf(place)));
    const goals = shuffled(free);
    const count = Math.min(MOST_UNITS, Math.ceil(free.length / CELLS_FOR_A_UNIT));
    const units = shuffled(free).slice(0, count).map((start, index) => ({ ...start, role: /** @type {const} */ ("unit"), to: goals[index] }));
    const { paint } = this.history.latest;
    const others = paint.filter(({ role }) => role !== "unit");
    const remarks = [
      ...(count < MOST_UNITS ? [`This map has room to scatter only ${count}.`] : []),
      ...(others.length < paint.length ? ["They take the place of the units that you had placed. Undo brings those back."] : []),
    ];
    this.history.change({ paint: [...others, ...units], remarks });
  }
}
