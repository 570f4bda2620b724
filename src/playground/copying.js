// A block of text with a Copy button.

import { find } from "./dom.js";

export class Copyable {
  /**
   * @param {HTMLElement} root
   * @param {() => Promise<void>} untilCurrent Just after a change, the text is still that from before it.
   */
  constructor(root, untilCurrent) {
    this.text = find(root, "pre", HTMLElement);
    this.button = find(root, "button", HTMLButtonElement);
    this.button.addEventListener("click", () => void untilCurrent().then(() => this.copy()));
  }

  /** @param {string} text */
  show(text) {
    this.text.textContent = text;
    this.button.textContent = "Copy";
    this.button.disabled = !text;
  }

  async copy() {
    const text = this.text.textContent;
    if (!text) return;
    try {
      await navigator.clipboard.writeText(text);
      this.button.textContent = "Copied";
    } catch {
      // A page that came over plain HTTP from another machine has no clipboard.
      getSelection()?.selectAllChildren(this.text);
      this.button.textContent = "Selected";
    }
  }
}
