// What every tab shows: the picture, a summary, any problem, and the curl command.

import { Refusal, apiKey, curlCommand } from "./api.js";
import { Copyable } from "./copying.js";
import { copyTemplate, find, make } from "./dom.js";
import { inPageTerms } from "./wording.js";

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
    this.retry = find(root, "[name=retry]", HTMLButtonElement);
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
    // On a phone, the controls below keep their places when there is nothing to show.
    for (const part of [this.frame, this.notes]) {
      part.style.setProperty("--held-height", svg ? "0" : `${part.getBoundingClientRect().height}px`);
    }
    this.showPicture(svg);
    this.picture.alt = summary;
    this.problem.hidden = this.retry.hidden = true;
    this.summary.textContent = summary;
    this.showNotes(notes);
  }

  /** @param {string} svg Empty if there is none. */
  showPicture(svg) {
    URL.revokeObjectURL(this.picture.src);
    // As an image, a drawing can run no script.
    if (svg) this.picture.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    this.picture.hidden = !svg;
  }

  /** @param {string[]} notes */
  showNotes(notes) {
    this.notes.replaceChildren();
    for (const note of notes) this.notes.appendChild(make("li", {})).append(...inPageTerms(note, this.root));
  }

  /** @param {() => void} retry */
  offerRetry(retry) {
    this.retry.hidden = false;
    this.retry.onclick = retry;
    this.frame.after(this.trouble);
  }

  /**
   * Shows a problem beside an answer that still holds.
   * @param {unknown} error
   * @param {() => void} [retry] It is offered if the problem may pass.
   */
  warn(error, retry) {
    if (!(error instanceof Refusal)) throw error;
    const { code, status = 0 } = error.problem;
    this.problem.replaceChildren(...inPageTerms(error.message, this.root));
    this.problem.hidden = false;
    this.retry.hidden = true;
    if (retry && (status >= 500 || code === "unanswered")) this.offerRetry(retry);
    // On a phone it follows the box that was typed in. Anywhere else it would move the control under the pointer.
    const isTyping = document.activeElement?.matches("textarea, input:not([type=radio], [type=range])");
    const cause = PHONE.matches && isTyping && this.lastUsed?.checkVisibility() ? this.lastUsed : this.frame;
    cause.after(this.trouble);
    if (cause !== this.frame) this.problem.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {unknown} error
   * @param {() => void} [retry]
   * @param {string[]} notes
   */
  fail(error, retry, notes = []) {
    this.show("", "", notes);
    this.warn(error, retry);
  }
}
