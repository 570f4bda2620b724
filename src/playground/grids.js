// The Maze and Dungeon tabs. Each control changes the draft, and each new draft is shown and solved.

import { Board } from "./board.js";
import { Brushes } from "./brushes.js";
import { copyTemplate, find } from "./dom.js";
import { Drafts, draftOf, fieldsOf } from "./draft.js";
import { Editor } from "./editor.js";
import { listLinks } from "./links.js";
import { Options } from "./options.js";
import { Painting } from "./painting.js";
import { RepairButton } from "./repair.js";
import { Settling } from "./settling.js";
import { Solver } from "./solving.js";

/** @typedef {import("./board.js").Place} Place */
/** @typedef {import("./draft.js").Request} Request */
/** @typedef {import("./painting.js").Paint} Paint */
/** @typedef {import("./reading.js").Reading} Reading */

/**
 * @typedef {object} Answer The fields that the page uses, of any route's answer.
 * @property {{ code: string, message: string }[]} notes
 * @property {boolean} [ok]
 * @property {boolean} [reachable]
 * @property {string} [reason]
 * @property {number} [steps]
 * @property {number} [cost]
 * @property {Place} [goal]
 * @property {number} [reached]
 * @property {number} [gold]
 * @property {number} [total_gold]
 * @property {(Place & { kind: string, cause: string })[]} [problems]
 * @property {string[]} [unmet]
 */

/**
 * @typedef {object} Question
 * @property {string} path
 * @property {Request} body
 * @property {(answer: Answer) => string} describe
 * @property {(answer: Answer) => string[]} remarks
 * @property {import("./rewriting.js").Changes} [changes] Where the paint had to be written into the grid.
 */

/**
 * @typedef {object} World What sets the two tabs apart.
 * @property {Record<string, string>} examples
 * @property {(request: Request) => Record<string, import("./painting.js").Meaning>} brushes By name.
 * @property {(request: Request) => string} defaultView
 * @property {(request: Request) => Paint[]} markersIn Those that it gives as fields.
 * @property {(request: Request) => import("./api.js").Call} readingCall The least that reads the request's grid.
 * @property {(request: Request, paint: Paint[], reading: Reading | undefined, view: string) => Question} question
 */

export class GridTab {
  /**
   * @param {HTMLElement} root
   * @param {World} world
   */
  constructor(root, world) {
    find(root, ".controls", HTMLElement).prepend(copyTemplate("brushes"));
    find(root, ".controls details", HTMLElement).before(copyTemplate("grid-editor"));
    this.root = root;
    this.world = world;
    this.drafts = new Drafts(root.id, draftOf(Object.values(world.examples)[0]), () => this.refresh());
    this.solver = new Solver(root, world, this.drafts, () => this.followAnswer());
    this.settling = new Settling(root, this.drafts);
    this.board = new Board(find(root, ".board", HTMLElement), (places) => this.paint(places));
    this.brushes = new Brushes(root);
    this.editor = new Editor(root, this.drafts);
    this.options = new Options(root, this.drafts);
    this.example = find(root, "[name=example]", HTMLSelectElement);
    this.offerExamples();

    this.undo = find(root, "[name=undo]", HTMLButtonElement);
    this.undo.addEventListener("click", () => this.drafts.undo());
    this.paintRow = find(root, ".paint-row", HTMLElement);
    find(root, "[name=clear-paint]", HTMLButtonElement).addEventListener("click", () => this.drafts.change({ paint: [] }));
    /** @type {HTMLSelectElement | null} */
    this.view = root.querySelector("[name=view]");
    this.view?.addEventListener("change", () => this.drafts.change({ view: this.view?.value }));
    /** @type {HTMLButtonElement | null} */
    const repair = root.querySelector("[name=repair]");
    this.repair = repair && new RepairButton(repair, this.drafts, this.solver);
  }

  offerExamples() {
    const { examples } = this.world;
    this.example.append(new Option("Choose…", ""), ...Object.keys(examples).map((name) => new Option(name)));
    this.example.addEventListener("change", () => {
      if (this.example.value) this.drafts.push(draftOf(examples[this.example.value]));
    });
  }

  /** Puts the latest draft in the controls, and solves it. */
  refresh() {
    const draft = this.drafts.latest;
    const fields = fieldsOf(draft);
    this.editor.show(fields);
    this.options.show(fields);
    this.settling.showSettled();
    this.brushes.offer(this.world.brushes(fields));
    const { examples } = this.world;
    this.example.value = Object.keys(examples).find((name) => examples[name] === draft.text) ?? "";
    if (this.view) this.view.value = draft.view ?? this.world.defaultView(fields);
    this.undo.disabled = !this.drafts.earlier.length;
    this.showPaint();
    // Until its own drawing comes, a new text has no cells to paint.
    if (draft.text !== this.solver.shown?.draft.text) this.board.hide();
    this.solver.solve(draft);
    this.repair?.update();
  }

  showPaint() {
    this.paintRow.hidden = !this.drafts.latest.paint.length;
    listLinks(this.root, this.drafts);
  }

  followAnswer() {
    this.showPaint();
    this.settling.offer(this.solver.problem?.settled_by ?? []);
    const svg = this.solver.shown?.svg;
    if (svg) this.board.cover(svg);
    else this.board.hide();
    this.repair?.update();
  }

  /**
   * It needs no call, so painting keeps up however slow the link is.
   * @param {Place[]} places
   */
  paint(places) {
    const painting = new Painting(this.drafts.latest.paint, this.solver.shown?.reading);
    try {
      painting.stroke(places, this.brushes.chosen);
      this.drafts.change({ paint: painting.paint });
    } catch (error) {
      this.board.clearEndedStrokes();
      this.solver.panel.warn(error);
    }
  }
}
