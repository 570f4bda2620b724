// The Dungeon tab's Repair button. The service's `repaired` becomes the new text, which Undo takes back.

import { call } from "./api.js";
import { find } from "./dom.js";
import { draftOf, isRequest, requestIn, requestOf } from "./draft.js";
import { inLayoutOf } from "./json.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").Request} Request */
/** @typedef {import("./board.js").Place & { action: string }} RepairEdit */

/** A repair cannot add a missing exit or gold. */
const MENDABLE_RULES = ["all_exits", "connected"];

/**
 * @param {RepairEdit} edit
 * @returns {string}
 */
const describe = ({ action, row, col }) =>
  `Repair: ${action === "dig" ? "dug the wall" : "removed the monster"} at row ${row}, column ${col}.`;

/**
 * The draft with a level that has its paint in it already.
 * @param {Draft} draft
 * @param {import("./rewriting.js").Level} level
 * @returns {Draft}
 */
function withLevel(draft, { text, fields }) {
  const { options, legend, settled } = draft;
  const asItStands = requestOf({ ...draft, text });
  const needed = Object.entries(fields).filter(([field, value]) => JSON.stringify(value) !== JSON.stringify(asItStands[field]));
  const all = Object.entries({ ...settled, ...Object.fromEntries(needed) }).filter(([, value]) => value !== undefined);
  return { ...draftOf(text), options, legend, settled: Object.fromEntries(all) };
}

/**
 * @param {string} text
 * @param {unknown} grid As the service gave back the grid of that text.
 * @returns {string}
 */
function withGrid(text, grid) {
  if (isRequest(text)) return inLayoutOf(text, { ...requestIn(text), grid });
  return typeof grid === "string" ? grid : inLayoutOf(text, grid);
}

export class RepairButton {
  isRepairing = false;

  /**
   * @param {HTMLElement} root
   * @param {import("./history.js").History} history
   * @param {import("./solving.js").Solver} solver
   */
  constructor(root, history, solver) {
    this.button = find(root, "[name=repair]", HTMLButtonElement);
    this.history = history;
    this.solver = solver;
    this.button.addEventListener("click", () => void this.repair());
  }

  /** It is on only while the answer on screen is current, and has something to mend. */
  update() {
    const { reading, answer } = this.solver.shown ?? {};
    const isMendable = answer?.problems?.length || answer?.unmet?.some((rule) => MENDABLE_RULES.includes(rule));
    this.button.disabled = this.isRepairing || !this.solver.isCurrent || !reading || !isMendable;
  }

  async repair() {
    if (!this.solver.shown) return;
    const { draft, question, level } = this.solver.shown;
    this.isRepairing = true;
    this.update();
    try {
      const painted = withLevel(draft, level ?? { text: draft.text, fields: {} });
      const body = { ...requestOf(painted), echo: undefined, format: undefined, walk: false, repair: true };
      /** @type {{ repair: RepairEdit[], repaired: unknown, read_with?: Request }} */
      const { repair, repaired, read_with = {} } = await call(question.path, body);
      const next = withLevel(painted, { text: withGrid(painted.text, repaired), fields: read_with });
      if (draft === this.history.latest) this.history.push({ ...next, isRepaired: true, remarks: repair.map(describe) });
    } catch (error) {
      this.solver.panel.warn(error, () => void this.repair());
    }
    this.isRepairing = false;
    this.update();
  }
}
