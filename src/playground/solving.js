// Asking the service about a draft, and showing its answer.

import { Refusal, call, callForDrawing } from "./api.js";
import { excerpt } from "./blame.js";
import { Copyable } from "./copying.js";
import { find } from "./dom.js";
import { requestOf } from "./draft.js";
import { followText } from "./following.js";
import { Panel } from "./panel.js";
import { Reader } from "./reading.js";
import { rewrite } from "./rewriting.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./grids.js").Question} Question */

/**
 * @typedef {object} Solution
 * @property {Draft} draft
 * @property {import("./reading.js").Reading} [reading]
 * @property {Question} question
 * @property {import("./grids.js").Answer} answer
 * @property {string} svg Empty if there is no drawing.
 * @property {string[]} excuses Why there is none.
 */

export class Solver {
  /** @type {Solution | undefined} What is on screen. */
  shown;
  /** @type {import("./api.js").Problem | undefined} What is on screen in its place. */
  problem;
  asking = new AbortController();

  /**
   * @param {HTMLElement} root
   * @param {import("./grids.js").World} world
   * @param {import("./draft.js").Drafts} drafts
   * @param {() => void} onShown
   */
  constructor(root, world, drafts, onShown) {
    this.drafts = drafts;
    this.world = world;
    this.onShown = onShown;
    this.panel = new Panel(root);
    this.reader = new Reader(world);
    this.blamed = find(root, ".blamed", HTMLElement);
    this.painted = find(root, ".painted-text", HTMLElement);
    this.paintedText = new Copyable(this.painted, () => this.panel.untilCurrent());
  }

  /**
   * It gives up on any earlier draft, so that a slow link builds no queue.
   * @param {Draft} draft
   */
  solve(draft) {
    this.asking.abort();
    this.asking = new AbortController();
    this.panel.showWaiting(true);
    this.panel.pending = this.ask(draft, this.asking.signal);
  }

  /**
   * @param {Draft} draft
   * @param {AbortSignal} signal
   */
  async ask(draft, signal) {
    /** @type {Question | undefined} */
    let question;
    let painted;
    try {
      const request = { ...requestOf(draft), echo: undefined, format: undefined };
      const reading = await this.reader.read(request);
      if (signal.aborted) return;
      if (reading) this.drafts.amend(followText(draft, reading.outline));
      question = this.world.question(request, draft.paint, reading, draft.view ?? this.world.defaultView(request));
      const [answer, drawing, rewritten] = await Promise.all([
        call(question.path, question.body, signal),
        callForDrawing(`${question.path}?format=svg`, question.body, signal),
        question.changes && rewrite(draft.text, request, question.changes, this.world),
      ]);
      painted = rewritten;
      if (!signal.aborted) this.show({ draft, reading, question, answer, ...drawing });
    } catch (error) {
      const around = error instanceof Refusal ? excerpt(question?.body ?? { grid: draft.text }, error.problem) : [];
      if (!signal.aborted) this.fail(error, around);
    }
    if (signal.aborted) return;
    this.panel.showCurl(question);
    this.painted.hidden = !painted;
    this.paintedText.show(painted?.text ?? "");
    find(this.painted, ".hint", HTMLElement).textContent = painted?.hint ?? "";
    this.panel.showWaiting(false);
    this.onShown();
  }

  /** @param {Solution} solution */
  show(solution) {
    const { draft, question, answer, svg, excuses } = solution;
    const notes = answer.notes.map((note) => note.message);
    [this.shown, this.problem] = [solution, undefined];
    this.panel.show(svg, question.describe(answer), [...excuses, ...(draft.remarks ?? []), ...notes, ...question.remarks(answer)]);
    this.blamed.replaceChildren();
  }

  /**
   * @param {unknown} error
   * @param {(Node | string)[]} around
   */
  fail(error, around) {
    [this.shown, this.problem] = [undefined, error instanceof Refusal ? error.problem : undefined];
    this.panel.fail(error);
    this.blamed.replaceChildren(...around);
    this.blamed.querySelector("mark")?.scrollIntoView({ block: "nearest" });
  }
}
