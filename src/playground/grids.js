// The Maze, Dungeon and Traffic tabs. Each control changes the draft, and every part of the tab then updates itself from it.

import { Board } from "./board.js";
import { Brushes } from "./brushes.js";
import { copyTemplate, find } from "./dom.js";
import { draftOf, fieldsOf, withExample } from "./draft.js";
import { Editor } from "./editor.js";
import { History } from "./history.js";
import { PairButtons } from "./links.js";
import { Options } from "./options.js";
import { PAIRS, Painting } from "./painting.js";
import { Settling } from "./settling.js";
import { Solver } from "./solving.js";

/** @typedef {import("./board.js").Place} Place */
/** @typedef {import("./draft.js").Request} Request */
/** @typedef {import("./painting.js").Paint} Paint */
/** @typedef {import("./reading.js").Reading} Reading */

/**
 * @typedef {object} Answer The fields that the page uses, of any route's answer.
 * @property {{ code: string, message: string }[]} notes
 * @property {number} rows
 * @property {number} cols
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
 * @property {boolean} [complete]
 * @property {number} [ticks]
 * @property {{ path: Place[], arrival?: number, reason?: string }[]} [results]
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
 * @typedef {object} World What sets a tab apart.
 * @property {Record<string, string>} examples
 * @property {(request: Request) => Record<string, import("./painting.js").Meaning>} brushes By name.
 * @property {(request: Request) => string} defaultView
 * @property {(request: Request) => Paint[]} markersIn Those that it gives as fields.
 * @property {(request: Request) => import("./api.js").Call} readingCall The least that reads the request's grid.
 * @property {(request: Request, paint: Paint[], reading: Reading | undefined, view: string) => Question} question
 * @property {(new (root: HTMLElement, history: History, solver: Solver, board: Board) => Part)[]} parts Its own controls.
 */

/** @typedef {{ update: () => void }} Part It shows the latest draft, or the solver's answer. */

export class GridTab {
  /**
   * @param {HTMLElement} root
   * @param {World} world
   */
  constructor(root, world) {
    find(root, ".controls", HTMLElement).prepend(copyTemplate("brushes"));
    find(root, ".controls details", HTMLElement).before(copyTemplate("grid-editor"));
    this.world = world;
    const history = (this.history = new History(root.id, draftOf(Object.values(world.examples)[0]), () => this.refresh()));
    this.solver = new Solver(root, world, history, () => this.update());
    this.brushes = new Brushes(root);
    this.board = new Board(
      find(root, ".board", HTMLElement),
      (places) => this.paint(places),
      (place) => this.painting.isHandle(place, this.brushes.chosen),
    );
    /** @type {Part[]} */
    this.parts = [Editor, Options, Settling, PairButtons, ...world.parts].map((Kind) => new Kind(root, history, this.solver, this.board));
    this.example = find(root, "[name=example]", HTMLSelectElement);
    this.example.append(new Option("Choose…", ""), ...Object.keys(world.examples).map((name) => new Option(name)));
    this.example.addEventListener("change", () => {
      if (this.example.value) history.push(withExample(history.latest, world.examples[this.example.value]));
    });
    this.undo = find(root, "[name=undo]", HTMLButtonElement);
    this.undo.addEventListener("click", () => history.undo());
    this.paintRow = find(root, ".paint-row", HTMLElement);
    find(root, "[name=clear-paint]", HTMLButtonElement).addEventListener("click", () => history.change({ paint: [] }));
    /** @type {HTMLSelectElement | null} */
    this.view = root.querySelector("[name=view]");
    this.view?.addEventListener("change", () => history.change({ view: this.view?.value }));
  }

  /** @returns {Painting} */
  get painting() {
    return new Painting(this.history.latest, this.solver.shown?.reading);
  }

  refresh() {
    this.solver.solve(this.history.latest);
    this.update();
  }

  update() {
    const { examples } = this.world;
    const draft = this.history.latest;
    const fields = fieldsOf(draft);
    this.brushes.offer(this.world.brushes(fields));
    this.example.value = Object.keys(examples).find((name) => examples[name] === draft.text) ?? "";
    if (this.view) this.view.value = draft.view ?? this.world.defaultView(fields);
    this.undo.disabled = !this.history.canUndo;
    this.paintRow.hidden = !draft.paint.length;

    const { shown, isCurrent } = this.solver;
    // Until its own drawing comes, a new text has no cells to paint.
    if (!shown?.svg || shown.draft.text !== draft.text) this.board.hide();
    else if (isCurrent) this.board.cover(shown.svg, shown.answer, shown.question.body.moves);
    this.board.markFirstEnd(draft.paint.find(({ role, to }) => PAIRS.includes(role) && !to));
    for (const part of this.parts) part.update();
  }

  /**
   * It needs no call, so painting keeps up however slow the link is.
   * @param {Place[]} places
   */
  paint(places) {
    const { painting } = this;
    try {
      painting.stroke(places, this.brushes.chosen);
      this.history.change(painting.work);
    } catch (error) {
      this.board.clearEndedStrokes();
      this.solver.panel.warn(error);
    }
  }
}
