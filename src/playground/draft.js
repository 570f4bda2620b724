// The user's work. The page never edits their text: all that they set or paint is kept on top of it.

import { parseJson } from "./json.js";
import { load, save } from "./storage.js";

/**
 * @typedef {object} Draft
 * @property {string} text As it was pasted or typed.
 * @property {Record<string, unknown>} options Request fields that the controls have set. `null` removes one.
 * @property {Request} [settled] Fields that the user chose so that this text can be read.
 * @property {import("./painting.js").Paint[]} paint
 * @property {import("./following.js").Outline} [paintedOn] The grid that the paint's rows and columns refer to.
 * @property {number} [linesBelow] How many lines of text came after the caret when it was last typed in.
 * @property {string} [legend] As it was typed. It takes the place of any legend in the text.
 * @property {string} [view] What to show of a maze.
 * @property {string[]} [remarks] What the change that made this draft did to the paint.
 */

/** @typedef {string | (string | number)[]} Symbols */

/**
 * @typedef {Partial<Record<import("./painting.js").Role, Symbols>>
 *   & { other?: string, costs?: { symbols: Symbols, cost: number }[] }} Legend
 */

/** @typedef {{ legend?: Legend, [field: string]: any }} Request */

/**
 * As in the API, text that opens with `{` is a whole request, and with `[` a grid in JSON.
 * @param {string} text
 * @returns {Request}
 */
export function requestIn(text) {
  const opening = text.trimStart()[0];
  const content = opening === "{" || opening === "[" ? parseJson(text, "grid") : text;
  return opening === "{" ? content : { grid: content };
}

/**
 * The request in the text, with the controls' fields in place of its own. It has none of the paint.
 * @param {Draft} draft
 * @returns {Request}
 */
export function requestOf({ text, options, settled, legend }) {
  const request = { ...requestIn(text), ...options, ...settled };
  if (legend !== undefined) request.legend = legend.trim() ? parseJson(legend, "legend") : null;
  return Object.fromEntries(Object.entries(request).filter(([, value]) => value !== null));
}

/**
 * As `requestOf`, with only the controls' fields if the text or the legend is not yet JSON.
 * @param {Draft} draft
 * @returns {Request}
 */
export function fieldsOf(draft) {
  for (const attempt of [draft, { ...draft, legend: "" }]) {
    try {
      return requestOf(attempt);
    } catch {
      // The answer's panel says what is wrong.
    }
  }
  return draft.options;
}

/**
 * @param {string} text
 * @returns {Draft}
 */
export const draftOf = (text) => ({ text, options: {}, paint: [] });

/**
 * A field that the new text sets anew takes over from its control.
 * @param {Draft} draft
 * @param {string} text
 * @param {boolean} isAnotherGrid If so, what was painted and settled on the old one goes.
 * @returns {Draft}
 */
export function withText(draft, text, isAnotherGrid) {
  const before = isAnotherGrid ? {} : fieldsOf(draftOf(draft.text));
  const after = fieldsOf(draftOf(text));
  /** @type {(field: string) => boolean} */
  const isSetAnew = (field) => field in after && JSON.stringify(after[field]) !== JSON.stringify(before[field]);
  /** @type {(fields: Request) => Request} */
  const unlessSetAnew = (fields) => Object.fromEntries(Object.entries(fields).filter(([field]) => !isSetAnew(field)));
  const isAnotherRequest = isAnotherGrid && Object.keys(after).length > 1;
  return {
    text,
    options: unlessSetAnew(draft.options),
    settled: isAnotherGrid ? {} : unlessSetAnew(draft.settled ?? {}),
    paint: isAnotherGrid ? [] : draft.paint,
    paintedOn: draft.paintedOn,
    legend: isSetAnew("legend") ? undefined : draft.legend,
    view: isAnotherRequest ? undefined : draft.view,
  };
}

/** The drafts of one tab. The latest outlives a reload. */
export class Drafts {
  /** @type {Draft[]} */
  earlier = [];
  /** @type {unknown} The control that made the latest draft by typing, if one did. */
  typedIn;

  /**
   * @param {string} name
   * @param {Draft} first
   * @param {() => void} onChange
   */
  constructor(name, first, onChange) {
    this.name = name;
    this.onChange = onChange;
    /** @type {Draft} */
    this.latest = load(name) ?? first;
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
    if (!typedIn || typedIn !== this.typedIn) this.earlier.push(this.latest);
    this.typedIn = typedIn;
    this.replace(draft);
  }

  undo() {
    this.typedIn = undefined;
    this.replace(this.earlier.pop() ?? this.latest);
  }

  /**
   * Brings the latest draft up to date with its own text. That is no step to undo.
   * @param {Partial<Draft>} changes
   */
  amend(changes) {
    save(this.name, Object.assign(this.latest, changes));
  }

  /** @param {Draft} draft */
  replace(draft) {
    this.latest = draft;
    save(this.name, draft);
    this.onChange();
  }
}
