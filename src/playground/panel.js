// What every tab shows: the picture, a summary, any problem, and the curl command.

import { Refusal, apiKey, curlCommand } from "./api.js";
import { copyTemplate, find, make } from "./dom.js";

export class Panel {
  /** @type {Promise<unknown>} The work that will bring it up to date. It never rejects. */
  pending = Promise.resolve();

  /** @param {HTMLElement} root */
  constructor(root) {
    root.append(copyTemplate("result"));
    this.problem = find(root, ".problem", HTMLElement);
    this.picture = find(root, ".picture", HTMLImageElement);
    this.summary = find(root, ".summary", HTMLElement);
    this.notes = find(root, ".notes", HTMLElement);
    this.curl = find(root, ".curl", HTMLElement);
    this.keyHint = find(root, ".key-hint", HTMLElement);
    this.copyButton = find(root, "[name=copy]", HTMLButtonElement);
    this.copyButton.addEventListener("click", () => void this.copyCurl());
  }

  async copyCurl() {
    // Just after a change, the command on screen is still the one from before it.
    let awaited;
    while (awaited !== this.pending) {
      awaited = this.pending;
      await awaited;
    }
    try {
      await navigator.clipboard.writeText(this.curl.textContent ?? "");
      this.copyButton.textContent = "Copied";
    } catch {
      // A page that came over plain HTTP from another machine has no clipboard.
      getSelection()?.selectAllChildren(this.curl);
      this.copyButton.textContent = "Selected";
    }
  }

  /** @param {import("./api.js").Call} [call] Absent if the user's text makes no request. */
  showCurl(call) {
    this.curl.textContent = call ? curlCommand(call) : "";
    this.keyHint.hidden = !apiKey();
    this.copyButton.textContent = "Copy";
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
  }

  /** @param {unknown} error */
  fail(error) {
    this.warn(error);
    this.picture.hidden = true;
    this.summary.textContent = "";
    this.notes.replaceChildren();
  }
}
