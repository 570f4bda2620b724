// Calling the API, and writing a call as a curl command.

import { find } from "./dom.js";

/**
 * @typedef {object} Problem
 * @property {string} code
 * @property {string} detail
 * @property {number} [status]
 * @property {number} [row]
 * @property {number} [col]
 * @property {number} [line]
 * @property {number} [column]
 * @property {import("./draft.js").Request[]} [settled_by]
 */

/** @typedef {{ path: string, body: object }} Call */

/** A shell limits the length of an argument, so a longer body goes to curl's stdin. */
const LONGEST_ARGUMENT = 8000;

export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/**
 * @param {unknown} error
 * @returns {string | undefined}
 */
export const codeOf = (error) => (error instanceof Refusal ? error.problem.code : undefined);

/** @returns {string} */
export const apiKey = () => find(document, "#key", HTMLInputElement).value.trim();

function askForKey() {
  find(document, "#key-form", HTMLFormElement).hidden = false;
}

/**
 * Posts `body`, or gets if there is none. Throws a `Refusal` for any failure.
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @param {Record<string, string>} [moreHeaders]
 * @returns {Promise<string>}
 */
async function callForText(path, body, signal, moreHeaders) {
  const key = apiKey();
  // A browser refuses to send such a header, and does not say why.
  const stray = key.match(/[^ -~]/u);
  if (stray) {
    askForKey();
    throw new Refusal({ code: "key", detail: `The API key has a character that a browser cannot send: ${stray[0]}` });
  }
  const headers = { ...moreHeaders, ...(key ? { Authorization: `Bearer ${key}` } : {}) };
  let problem;
  try {
    const response = await fetch(path, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body), signal });
    if (response.ok) return await response.text();
    // If the user has changed the key since this request left, the refusal says nothing about the new key.
    if (response.status === 401 && key === apiKey()) askForKey();
    problem = { status: response.status, ...(await response.json()) };
  } catch {
    problem = { code: "unanswered", detail: "The server did not answer." };
  }
  throw new Refusal(problem);
}

/**
 * As `callForText`, for an answer in JSON.
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export const call = async (path, body, signal) => JSON.parse(await callForText(path, body, signal));

/** @type {Map<string, string>} The idempotency key of each creation that has not yet succeeded. */
const openKeys = new Map();

/**
 * As `call`, for one that creates something. If the user tries again after a failure, it is not made twice.
 * @param {string} path
 * @param {object} body
 * @returns {Promise<any>}
 */
export async function create(path, body) {
  const request = JSON.stringify([path, body]);
  // Only pages over HTTPS or on localhost have crypto.randomUUID.
  const digits = Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => (byte % 16).toString(16));
  const key = openKeys.get(request) ?? digits.join("");
  openKeys.set(request, key);
  const text = await callForText(path, body, undefined, { "Idempotency-Key": key });
  openKeys.delete(request);
  return JSON.parse(text);
}

/**
 * A drawing, or else why there is none. An answer holds without its drawing.
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<{ svg: string, excuses: string[] }>}
 */
export const callForDrawing = (path, body, signal) =>
  callForText(path, body, signal).then(
    (svg) => ({ svg, excuses: [] }),
    (error) => ({ svg: "", excuses: [`There is no drawing. ${error.message}`] }),
  );

/**
 * @param {string} text
 * @returns {string}
 */
const shellQuoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * The key itself is never shown.
 * @param {Call} call
 * @returns {string}
 */
export function curlCommand({ path, body }) {
  const key = apiKey() ? ' -H "Authorization: Bearer $WAYFARE_API_KEY"' : "";
  const start = `curl ${shellQuoted(new URL(path, document.baseURI).href)}${key}`;
  const json = JSON.stringify(body);
  if (json.length <= LONGEST_ARGUMENT) return `${start} \\\n  -d ${shellQuoted(json)}`;
  return `${start} --data-binary @- <<'END'\n${json}\nEND`;
}
