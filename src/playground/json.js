// Reading the user's JSON. Browsers do not agree on how to say where it is broken, so this finds the place.

import { Refusal } from "./api.js";

const TOKEN = /"(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null|\S/gu;
/** Each kind of token is one character: `s` for a string, and `v` for any other plain value. */
const VALUE_STARTS = "sv[{";

/**
 * @param {string} text
 * @returns {number} The offset of the first token that cannot stand where it does, or else the text's end.
 */
function firstMistake(text) {
  /** @type {string[]} The brackets that have yet to come. */
  const closers = [];
  let allowed = VALUE_STARTS;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const isValue = token.length > 1 || /\d/.test(token);
    const kind = isValue ? (token.startsWith('"') ? "s" : "v") : token.replace(/[sv]/, "?");
    if (!allowed.includes(kind)) return index;
    const isKey = kind === "s" && !allowed.includes("v");
    if (kind === "[" || kind === "{") closers.push(kind === "[" ? "]" : "}");
    if (kind === "]" || kind === "}") closers.pop();
    const closer = closers.at(-1) ?? "";
    const nextItem = closer === "}" ? "s" : VALUE_STARTS;
    /** @type {Record<string, string | undefined>} */
    const after = { "[": nextItem + closer, "{": nextItem + closer, ",": nextItem, ":": VALUE_STARTS };
    allowed = isKey ? ":" : (after[kind] ?? (closer && `,${closer}`));
  }
  return text.trimEnd().length;
}

/**
 * JSON for `value`, with the line breaks and spaces of `text` if that has the same shape.
 * @param {string} text
 * @param {unknown} value
 * @returns {string}
 */
export function inLayoutOf(text, value) {
  const json = JSON.stringify(value);
  const tokens = json.match(TOKEN) ?? [];
  let index = 0;
  return text.match(TOKEN)?.length === tokens.length ? text.replace(TOKEN, () => tokens[index++]) : json;
}

/**
 * @param {string} text
 * @param {string} name What it is to the user.
 * @returns {any}
 */
export function parseJson(text, name) {
  try {
    return JSON.parse(text.trim());
  } catch {
    const offset = firstMistake(text);
    const lines = text.slice(0, offset).split("\n");
    const [line, column] = [lines.length, [...lines[lines.length - 1]].length + 1];
    const found = text.slice(offset, offset + 40).split("\n")[0];
    const fault = found ? `it cannot go on with “${found}”` : "it ends too soon";
    const detail = `The ${name} is not JSON. At line ${line}, column ${column}, ${fault}.`;
    throw new Refusal({ code: `${name}_not_json`, detail, line, column });
  }
}
