// Asking the service about a draft, and showing its answer.

import { Refusal, call, callForText } from "./api.js";
import { excerpt } from "./blame.js";
import { find } from "./dom.js";
import { requestOf } from "./draft.js";
import { paintInside } from "./painting.js";
import { Panel } from "./panel.js";
import { Reader } from "./reading.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./grids.js").Question} Question */

/**
 * @typedef {object} Solution
 * @property {Draft} draft
 * @property {import("./reading.js").Reading} [reading]
 * @property {Question} question
 * @property {import("./grids.js").Answer} answer
 * @property {string} svg Empty for a grid that is too large to draw.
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
   * @param {() => void} onShown
   */
  constructor(root, world, onShown) {
    this.root = root;
    this.world = world;
    this.onShown = onShown;
    this.panel = new Panel(root);
    this.reader = new Reader(world);
    this.blamed = find(root, ".blamed", HTMLElement);
    this.paintedText = find(root, ".painted-text", HTMLElement);
  }

  /**
   * It gives up on any earlier draft, so that a slow link builds no queue.
   * @param {Draft} draft
   */
  solve(draft) {
    this.asking.abort();
    this.asking = new AbortController();
    this.root.ariaBusy = "true";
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
      const reading = await this.reader.read(request);
      const view = draft.view ?? this.world.defaultView(request);
      question = this.world.question(request, paintInside(draft.paint, reading), reading, view);
      const [answer, svg] = await Promise.all([
        call(question.path, question.body, signal),
        callForText(`${question.path}?format=svg`, question.body, signal).catch(() => ""),
      ]);
      if (!signal.aborted) this.show({ draft, reading, question, answer, svg });
    } catch (error) {
      const around = question && error instanceof Refusal ? excerpt(question.body, error.problem) : [];
      if (!signal.aborted) this.fail(error, around);
    }
    if (signal.aborted) return;
    this.panel.showCurl(question);
    this.paintedText.hidden = !question?.paintedText;
    find(this.paintedText, "pre", HTMLElement).textContent = question?.paintedText ?? "";
    this.root.ariaBusy = "false";
    this.onShown();
  }

  /** @param {Solution} solution */
  show(solution) {
    const { draft, question, answer, svg } = solution;
    const notes = answer.notes.map((note) => note.message);
    [this.shown, this.problem] = [solution, undefined];
    this.panel.show(svg, question.describe(answer), [...(draft.repairs ?? []), ...notes, ...question.remarks(answer)]);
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
