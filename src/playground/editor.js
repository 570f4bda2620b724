// The boxes for the user's grid and legend, and dropping a file on them.

import { find } from "./dom.js";
import { withText } from "./draft.js";

export class Editor {
  /** Whether the input that is under way replaces all the text. */
  isReplacing = false;

  /**
   * @param {HTMLElement} root
   * @param {import("./draft.js").Drafts} drafts
   */
  constructor(root, drafts) {
    this.drafts = drafts;
    this.grid = find(root, "[name=grid]", HTMLTextAreaElement);
    this.legend = find(root, "[name=legend]", HTMLInputElement);
    this.grid.addEventListener("beforeinput", () => {
      const { value, selectionStart, selectionEnd } = this.grid;
      this.isReplacing = selectionEnd - selectionStart === value.length;
    });
    this.grid.addEventListener("input", () => this.setText(this.grid.value, this.isReplacing));
    this.legend.addEventListener("input", () => drafts.change({ legend: this.legend.value }, this.legend));
    root.addEventListener("dragover", (event) => event.preventDefault());
    root.addEventListener("drop", (event) => this.openDropped(event));
  }

  /**
   * @param {string} text
   * @param {boolean} isAnotherGrid
   */
  setText(text, isAnotherGrid) {
    const linesBelow = text.slice(this.grid.selectionEnd).match(/^.*\S/gm)?.length ?? 0;
    this.drafts.push({ ...withText(this.drafts.latest, text, isAnotherGrid), linesBelow }, isAnotherGrid ? undefined : this.grid);
  }

  /** @param {DragEvent} event */
  openDropped(event) {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    // Unlike `file.text()`, this heeds a byte order mark.
    const reader = new FileReader();
    reader.addEventListener("load", () => this.setText(String(reader.result), true));
    reader.readAsText(file);
  }

  /** @param {import("./draft.js").Request} fields Those of the latest draft. */
  show(fields) {
    const { text, legend } = this.drafts.latest;
    // Setting a box's value would move its caret, and clear its own undo.
    if (this.grid.value !== text) this.grid.value = text;
    const shownLegend = legend ?? JSON.stringify(fields.legend) ?? "";
    if (this.legend.value !== shownLegend) this.legend.value = shownLegend;
  }
}
