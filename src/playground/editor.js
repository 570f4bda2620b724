// The boxes for the user's grid and legend, and dropping a file on them.

import { find } from "./dom.js";
import { fieldsOf, withText } from "./draft.js";

export class Editor {
  /** Whether the input that is under way leaves nothing of the text but blanks. */
  isReplacing = false;

  /**
   * @param {HTMLElement} root
   * @param {import("./history.js").History} history
   */
  constructor(root, history) {
    this.history = history;
    this.grid = find(root, "[name=grid]", HTMLTextAreaElement);
    this.legend = find(root, "[name=legend]", HTMLInputElement);
    this.grid.addEventListener("beforeinput", () => {
      const { value, selectionStart, selectionEnd } = this.grid;
      this.isReplacing = !(value.slice(0, selectionStart) + value.slice(selectionEnd)).trim();
    });
    this.grid.addEventListener("input", (event) => {
      const { value } = this.grid;
      // One insertion of several lines may come as several events.
      if (value === history.latest.text) return;
      const isHistory = event instanceof InputEvent && event.inputType.startsWith("history");
      this.setText(value, isHistory ? "history" : this.isReplacing || !value.trim() ? "replacement" : "edit");
    });
    this.legend.addEventListener("input", () => history.change({ legend: this.legend.value }, this.legend));
    root.addEventListener("dragover", (event) => event.preventDefault());
    root.addEventListener("drop", (event) => this.openDropped(event));
  }

  /**
   * @param {string} text
   * @param {Parameters<typeof withText>[2]} kind
   */
  setText(text, kind) {
    const linesBelow = text.slice(this.grid.selectionEnd).match(/^.*\S/gm)?.length ?? 0;
    this.history.push({ ...withText(this.history.all, text, kind), linesBelow }, kind === "edit" ? this.grid : undefined);
  }

  /** @param {DragEvent} event */
  openDropped(event) {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    // Unlike `file.text()`, this heeds a byte order mark.
    const reader = new FileReader();
    reader.addEventListener("load", () => this.setText(String(reader.result), "replacement"));
    reader.readAsText(file);
  }

  update() {
    const draft = this.history.latest;
    // Setting a box's value would move its caret, and clear its own undo.
    if (this.grid.value !== draft.text) this.grid.value = draft.text;
    const legend = draft.legend ?? JSON.stringify(fieldsOf({ ...draft, settled: {} }).legend) ?? "";
    if (this.legend.value !== legend) this.legend.value = legend;
  }
}
