// The Dungeon tab's Repair button.

import { call } from "./api.js";
import { FLOOR, Painting } from "./painting.js";

/** @typedef {import("./board.js").Place & { action: string }} RepairEdit */

/** A repair cannot add a missing exit or gold. */
const MENDABLE_RULES = ["all_exits", "connected"];

/**
 * @param {RepairEdit} edit
 * @returns {string}
 */
const describe = ({ action, row, col }) =>
  `Repair: ${action === "dig" ? "dug the wall" : "removed the monster"} at row ${row}, column ${col}.`;

export class RepairButton {
  isRepairing = false;

  /**
   * @param {HTMLButtonElement} button
   * @param {import("./draft.js").Drafts} drafts
   * @param {import("./solving.js").Solver} solver
   */
  constructor(button, drafts, solver) {
    this.button = button;
    this.drafts = drafts;
    this.solver = solver;
    button.addEventListener("click", () => void this.repair());
  }

  /** It is on only while the answer on screen is current, and has something to mend. */
  update() {
    const { draft, reading, answer } = this.solver.shown ?? {};
    const isMendable = answer?.problems?.length || answer?.unmet?.some((rule) => MENDABLE_RULES.includes(rule));
    this.button.disabled = this.isRepairing || draft !== this.drafts.latest || !reading || !isMendable;
  }

  async repair() {
    if (!this.solver.shown) return;
    const { draft, reading, question } = this.solver.shown;
    this.isRepairing = true;
    this.update();
    try {
      /** @type {{ repair: RepairEdit[] }} */
      const { repair } = await call(question.path, { ...question.body, walk: false, repair: true });
      const painting = new Painting(draft.paint, reading);
      painting.fill(repair, FLOOR);
      if (draft === this.drafts.latest) this.drafts.change({ paint: painting.paint, remarks: repair.map(describe) });
    } catch (error) {
      this.solver.panel.warn(error);
    }
    this.isRepairing = false;
    this.update();
  }
}
