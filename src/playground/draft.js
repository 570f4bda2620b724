// The user's work in one grid tab. The request and every control are derived from it.

import { parseJson } from "./json.js";
import { withSymbols } from "./legend.js";

/**
 * What belongs to the text, and so goes and comes back with it.
 * @typedef {object} Work
 * @property {number} lineage It stays the same while a text is only edited.
 * @property {Request} settled Fields that the user chose so that this text can be read.
 * @property {import("./painting.js").Paint[]} paint
 * @property {import("./following.js").Outline} [paintedOn] The grid that the paint's rows and columns refer to.
 * @property {import("./painting.js").Meaning} [lifted] A monster that was taken off its cell, and is the next to be put down.
 * @property {boolean} [isRepaired]
 */

/**
 * What belongs to the controls, and so stays whatever the text.
 * @typedef {object} Controls
 * @property {Record<string, unknown>} options Request fields. `null` removes one.
 * @property {string} [legend] As it was typed. It takes the place of any legend in the text.
 * @property {string} [view] What to show of a maze.
 */

/**
 * `linesBelow` is how many lines came after the caret when the text was last typed in. `remarks` say what the change that
 * made this draft did to the work.
 * @typedef {Work & Controls & { text: string, linesBelow?: number, remarks?: string[] }} Draft
 */

/** @typedef {{ legend?: import("./legend.js").Legend, [field: string]: any }} Request */

const LEFT_BEHIND = "Your paint and choices were for the earlier text, so they went with it. Undo brings them back.";
const RETURNED = "Your paint and choices for this text are back.";

/**
 * @param {string} text
 * @returns {boolean}
 */
export const isRequest = (text) => text.trimStart().startsWith("{");

/**
 * As in the API, text that opens with `{` is a whole request, and with `[` a grid in JSON.
 * @param {string} text
 * @returns {Request}
 */
export function requestIn(text) {
  if (isRequest(text)) return parseJson(text, "grid");
  return { grid: text.trimStart().startsWith("[") ? parseJson(text, "grid") : text };
}

/**
 * The request in the text, with the controls' fields in place of its own, and the user's choices. It has none of the paint.
 * @param {Draft} draft
 * @returns {Request}
 */
export function requestOf({ text, options, settled, legend }) {
  const { legend: settledSymbols, ...settledFields } = settled;
  /** @type {Record<string, any>} */
  const request = { ...requestIn(text), ...options, ...settledFields };
  if (legend !== undefined) request.legend = legend.trim() ? parseJson(legend, "legend") : null;
  if (settledSymbols) request.legend = withSymbols(request.legend ?? {}, settledSymbols);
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
export const draftOf = (text) => ({ text, lineage: Math.random(), settled: {}, paint: [], options: {} });

/**
 * @param {Work} work
 * @returns {boolean}
 */
const hasAny = ({ paint, settled }) => paint.length > 0 || Object.keys(settled).length > 0;

/**
 * @param {Draft} draft
 * @param {string} field
 * @param {unknown} value
 * @returns {Partial<Draft>} A control takes over from any choice about its field.
 */
export function withOption({ options, settled }, field, value) {
  const others = Object.entries(settled).filter(([other]) => other !== field);
  return { options: { ...options, [field]: value }, settled: Object.fromEntries(others) };
}

/**
 * The one rule for a new text: the controls stay, and the work stays with the text that it was made for. So an edit keeps
 * it, another grid leaves it behind, and a text that returns brings its own. A field that the new text sets anew takes over.
 * @param {Draft[]} drafts All so far, ending with the latest.
 * @param {string} text
 * @param {"edit" | "replacement" | "history"} kind The last is the text box's own undo or redo.
 * @returns {Draft}
 */
export function withText(drafts, text, kind) {
  const latest = drafts[drafts.length - 1];
  const known = kind === "edit" ? undefined : drafts.filter((draft) => draft.text === text).pop();
  const isAnotherGrid = known ? known.lineage !== latest.lineage : kind === "replacement";
  const owner = isAnotherGrid ? (known ?? draftOf(text)) : latest;

  const [before, after] = [isAnotherGrid ? {} : fieldsOf(draftOf(latest.text)), fieldsOf(draftOf(text))];
  /** @type {(field: string) => boolean} */
  const isSetAnew = (field) => field in after && JSON.stringify(after[field]) !== JSON.stringify(before[field]);
  /** @type {(fields: Request) => Request} */
  const unlessSetAnew = (fields) => Object.fromEntries(Object.entries(fields).filter(([field]) => !isSetAnew(field)));
  const hasReturned = isAnotherGrid && hasAny(owner);
  // It stays while the new text is being typed.
  const hasLeftWork = (isAnotherGrid && hasAny(latest)) || (!hasReturned && latest.remarks?.includes(LEFT_BEHIND));
  return {
    ...owner,
    text,
    settled: isAnotherGrid ? owner.settled : unlessSetAnew(owner.settled),
    options: unlessSetAnew(latest.options),
    legend: isSetAnew("legend") ? undefined : latest.legend,
    view: isAnotherGrid && Object.keys(after).length > 1 ? undefined : latest.view,
    remarks: [...(hasLeftWork ? [LEFT_BEHIND] : []), ...(hasReturned ? [RETURNED] : [])],
  };
}

/**
 * An example also sets the controls back.
 * @param {Draft} latest
 * @param {string} text
 * @returns {Draft}
 */
export const withExample = (latest, text) => ({ ...draftOf(text), remarks: hasAny(latest) ? [LEFT_BEHIND] : [] });
