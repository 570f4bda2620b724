// What every tab shows: the picture, a summary, any problem, and the curl command.

import { Refusal, apiKey, curlCommand } from "./api.js";
import { Copyable } from "./copying.js";
import { copyTemplate, find, make } from "./dom.js";

const CONTROL_ROWS = "details > :not(summary), .controls > *";
/** As in the style sheet. */
const PHONE = matchMedia("(width < 52rem)");

export class Panel {
  /** @type {Promise<unknown>} The work that will bring it up to date. It never rejects. */
  pending = Promise.resolve();
  /** @type {Element | null} The row of controls that was used last, unless the drawing was. */
  lastUsed = null;

  /** @param {HTMLElement} root */
  constructor(root) {
    root.append(copyTemplate("result"));
    this.root = root;
    this.frame = find(root, ".frame", HTMLElement);
    this.trouble = find(root, ".trouble", HTMLElement);
    this.problem = find(root, ".problem", HTMLElement);
    this.picture = find(root, ".picture", HTMLImageElement);
    this.summary = find(root, ".summary", HTMLElement);
    this.notes = find(root, ".notes", HTMLElement);
    this.curl = new Copyable(find(root, ".request", HTMLElement), () => this.untilCurrent());
    this.keyHint = find(root, ".key-hint", HTMLElement);
    for (const use of ["input", "click", "pointerdown"]) {
      root.addEventListener(use, ({ target }) => {
        if (target instanceof Element && !this.trouble.contains(target)) this.lastUsed = target.closest(CONTROL_ROWS);
      });
    }
  }

  async untilCurrent() {
    let awaited;
    while (awaited !== this.pending) {
      awaited = this.pending;
      await awaited;
    }
  }

  /** @returns {number} The pixels that a drawing can have. */
  get width() {
    return this.summary.clientWidth;
  }

  /** @param {boolean} isWaiting */
  showWaiting(isWaiting) {
    this.root.ariaBusy = String(isWaiting);
  }

  /** @param {import("./api.js").Call} [call] Absent if the user's text makes no request. */
  showCurl(call) {
    this.curl.show(call ? curlCommand(call) : "");
    this.keyHint.hidden = !apiKey();
  }

  /**
   * @param {string} svg Empty if there is no drawing.
   * @param {string} summary
   * @param {string[]} notes
   */
  show(svg, summary, notes = []) {
    URL.revokeObjectURL(this.picture.src);
    // As an image, a drawing can run no script.
    if (svg) this.picture.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    this.picture.alt = summary;
    this.picture.hidden = !svg;
    this.problem.hidden = true;
    this.summary.textContent = summary;
    this.notes.replaceChildren(...notes.map((note) => make("li", { textContent: note })));
  }

  /**
   * Shows a problem beside an answer that still holds.
   * @param {unknown} error
   */
  warn(error) {
    if (!(error instanceof Refusal)) throw error;
    this.problem.textContent = error.message;
    this.problem.hidden = false;
    // It never stands above the drawing, which it would move. On a phone it goes to the control that caused it.
    const cause = PHONE.matches && this.lastUsed?.checkVisibility() ? this.lastUsed : this.frame;
    cause.after(this.trouble);
    this.trouble.style.order = getComputedStyle(cause).order;
    if (cause !== this.frame) this.problem.scrollIntoView({ block: "nearest" });
  }

  /** @param {unknown} error */
  fail(error) {
    this.picture.hidden = true;
    this.summary.textContent = "";
    this.notes.replaceChildren();
    this.warn(error);
  }
}
