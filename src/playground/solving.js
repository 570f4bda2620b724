// Asking the service about a draft, and showing its answer.

import { Refusal, call, callForDrawing } from "./api.js";
import { excerpt } from "./blame.js";
import { Copyable } from "./copying.js";
import { find } from "./dom.js";
import { requestOf } from "./draft.js";
import { followText } from "./following.js";
import { PAIRS } from "./painting.js";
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
 * @property {import("./rewriting.js").Level} [level] The text with the changes in it, for the user to take away.
 * @property {string} svg Empty if there is no drawing.
 * @property {string[]} excuses Why there is none.
 */

const TOO_LARGE_TO_SAVE = "This is too large for the browser to keep, so a reload would lose it.";

/**
 * @param {Draft} draft
 * @returns {import("./rewriting.js").Level | undefined}
 */
const repairedLevel = ({ isRepaired, text, settled }) => (isRepaired ? { text, fields: settled } : undefined);

export class Solver {
  /** @type {Solution | undefined} What is on screen. */
  shown;
  /** @type {import("./api.js").Problem | undefined} What is on screen in its place. */
  problem;
  /** Whether either is about the latest draft. */
  isCurrent = false;
  asking = new AbortController();

  /**
   * @param {HTMLElement} root
   * @param {import("./grids.js").World} world
   * @param {import("./history.js").History} history
   * @param {() => void} onShown
   */
  constructor(root, world, history, onShown) {
    this.history = history;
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
    this.isCurrent = false;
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
    try {
      const request = { ...requestOf(draft), echo: undefined, format: undefined };
      const reading = await this.reader.read(draft, request);
      if (signal.aborted) return;
      if (reading) this.history.amend(followText(draft, reading.outline));
      question = this.world.question(request, draft.paint, reading, draft.view ?? this.world.defaultView(request));
      const [answer, drawing, level] = await Promise.all([
        call(question.path, question.body, signal),
        callForDrawing(`${question.path}?format=svg`, question.body, signal),
        question.changes ? rewrite(draft.text, request, question.changes, this.world) : repairedLevel(draft),
      ]);
      if (!signal.aborted) this.show({ draft, reading, question, answer, level, ...drawing });
    } catch (error) {
      const around = error instanceof Refusal ? excerpt(question?.body ?? { grid: draft.text }, error.problem) : [];
      if (!signal.aborted) this.fail(draft, error, around);
    }
    if (signal.aborted) return;
    this.panel.showCurl(question);
    this.showLevel(this.shown?.level);
    this.isCurrent = true;
    this.panel.showWaiting(false);
    this.onShown();
  }

  /** @param {Solution} solution */
  show(solution) {
    const { draft, question, answer, svg, excuses } = solution;
    const notes = answer.notes.map((note) => note.message);
    [this.shown, this.problem] = [solution, undefined];
    const remarks = [...excuses, ...this.remarksOn(draft), ...notes, ...question.remarks(answer)];
    this.panel.show(svg, question.describe(answer), remarks);
    if (excuses.length) this.panel.offerRetry(() => this.solve(draft));
    this.blamed.replaceChildren();
  }

  /**
   * @param {Draft} draft
   * @returns {string[]}
   */
  remarksOn({ remarks = [], paint }) {
    const begun = paint.find(({ role, to }) => PAIRS.includes(role) && !to)?.role;
    const next = begun === "unit" ? "Now pick the unit's goal." : `Now pick the ${begun}'s other end.`;
    return [...remarks, ...(begun ? [next] : []), ...(this.history.isSaved ? [] : [TOO_LARGE_TO_SAVE])];
  }

  /** @param {import("./rewriting.js").Level} [level] */
  showLevel(level) {
    const fields = JSON.stringify(level?.fields ?? {});
    this.painted.hidden = !level;
    this.paintedText.show(level?.text ?? "");
    find(this.painted, ".hint", HTMLElement).textContent = fields === "{}" ? "" : `Send it with ${fields}.`;
  }

  /**
   * @param {Draft} draft
   * @param {unknown} error
   * @param {(Node | string)[]} around
   */
  fail(draft, error, around) {
    [this.shown, this.problem] = [undefined, error instanceof Refusal ? error.problem : undefined];
    this.panel.fail(error, () => this.solve(draft), draft.remarks);
    this.blamed.replaceChildren(...around);
    this.blamed.scrollLeft = (this.blamed.querySelector("mark")?.offsetLeft ?? 0) - this.blamed.clientWidth / 2;
  }
}
