// The drafts of one tab. They outlive a reload.

import { load, save } from "./storage.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** Each tab's share of the browser's storage, beyond its latest draft. */
const MOST_SAVED_CHARACTERS = 500_000;
const MOST_SAVED_DRAFTS = 100;

export class History {
  /** @type {unknown} The control that made the latest draft by typing, if one did. */
  typedIn;
  isSaved = true;

  /**
   * @param {string} name
   * @param {Draft} first
   * @param {() => void} onChange
   */
  constructor(name, first, onChange) {
    this.name = `${name}-drafts`;
    this.onChange = onChange;
    /** @type {Partial<Draft>[]} From the latest back, each with only the text that differs from the one before. */
    const saved = load(this.name) ?? [first];
    let text = "";
    /** @type {Draft[]} The latest is the last. */
    this.all = saved.map((draft) => /** @type {Draft} */ ({ ...draft, text: (text = draft.text ?? text) })).reverse();
  }

  /** @returns {Draft} */
  get latest() {
    return this.all[this.all.length - 1];
  }

  /** @returns {boolean} */
  get canUndo() {
    return this.all.length > 1;
  }

  /**
   * @param {Partial<Draft>} changes
   * @param {unknown} [typedIn] One spell of typing in one control is one step to undo.
   */
  change(changes, typedIn) {
    this.push({ ...this.latest, remarks: undefined, ...changes }, typedIn);
  }

  /**
   * @param {Draft} draft
   * @param {unknown} [typedIn]
   */
  push(draft, typedIn) {
    if (typedIn && typedIn === this.typedIn) this.all.pop();
    this.typedIn = typedIn;
    this.all.push(draft);
    this.save();
    this.onChange();
  }

  undo() {
    if (this.canUndo) this.all.pop();
    this.typedIn = undefined;
    this.amend({ remarks: undefined });
    this.onChange();
  }

  /**
   * Brings the latest draft up to date with its own text. That is no step to undo.
   * @param {Partial<Draft>} changes
   */
  amend(changes) {
    Object.assign(this.latest, changes);
    this.save();
  }

  save() {
    /** @type {Partial<Draft>[]} */
    const kept = [this.latest];
    let [later, characters] = [this.latest, 0];
    for (const draft of this.all.slice(-MOST_SAVED_DRAFTS, -1).reverse()) {
      const entry = draft.text === later.text ? { ...draft, text: undefined } : draft;
      characters += JSON.stringify(entry).length;
      if (characters > MOST_SAVED_CHARACTERS) break;
      kept.push(entry);
      later = draft;
    }
    this.isSaved = save(this.name, kept);
  }
}
