// What every tab shares: calling the API, and showing the picture, any problem and the curl command.

/** @typedef {{ code: string, detail: string, row?: number, col?: number }} Problem */
/** @typedef {{ code: string, message: string }} Note */

/**
 * The one element under `root` that matches, checked to be of its kind.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(root, selector, kind) {
  const element = root.querySelector(selector);
  if (element instanceof kind) return element;
  throw new Error(`The page has no ${selector}`);
}

/**
 * @param {string} id
 * @returns {Node}
 */
export function copyTemplate(id) {
  return find(document, `#${id}`, HTMLTemplateElement).content.cloneNode(true);
}

export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** @returns {string} */
const apiKey = () => find(document, "#key", HTMLInputElement).value.trim();

function askForKey() {
  find(document, "#key-form", HTMLFormElement).hidden = false;
}

/**
 * @param {string} text
 * @returns {string}
 */
const shellQuoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * Posts `body`, or gets if there is none. Throws a `Refusal` for any failure.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<Response>}
 */
export async function call(path, body) {
  // A browser refuses to send such a header, and does not say why.
  const stray = apiKey().match(/[^ -~]/u);
  if (stray) {
    askForKey();
    throw new Refusal({ code: "key", detail: `The API key has a character that a browser cannot send: ${stray[0]}` });
  }
  /** @type {Record<string, string>} */
  const headers = apiKey() ? { Authorization: `Bearer ${apiKey()}` } : {};
  const unanswered = { code: "unanswered", detail: "The server did not answer." };
  const response = await fetch(path, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) }).catch(() => {
    throw new Refusal(unanswered);
  });
  if (response.status === 401) askForKey();
  if (!response.ok) throw new Refusal(await response.json().catch(() => unanswered));
  return response;
}

/**
 * @param {string} path
 * @param {object} request
 * @returns {Promise<string[][]>} The grid's cells as the service reads them, or none if it refuses.
 */
export async function echoedCells(path, request) {
  try {
    const response = await call(path, { ...request, echo: true });
    return (await response.json()).read_as.cells;
  } catch {
    return [];
  }
}

export class Panel {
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
    try {
      await navigator.clipboard.writeText(this.curl.textContent ?? "");
      this.copyButton.textContent = "Copied";
    } catch {
      // A page that came over plain HTTP from another machine has no clipboard.
      getSelection()?.selectAllChildren(this.curl);
      this.copyButton.textContent = "Selected";
    }
  }

  /**
   * Makes a call, and shows it as a curl command. The key itself is never shown.
   * @template T
   * @param {string} path
   * @param {object} body
   * @returns {Promise<T>}
   */
  async post(path, body) {
    const key = apiKey() ? ' -H "Authorization: Bearer $WAYFARE_API_KEY"' : "";
    const url = new URL(path, document.baseURI).href;
    this.curl.textContent = `curl ${shellQuoted(url)}${key} \\\n  -d ${shellQuoted(JSON.stringify(body))}`;
    this.keyHint.hidden = !key;
    this.copyButton.textContent = "Copy";
    return (await call(path, body)).json();
  }

  /**
   * @param {Blob | null} drawing
   * @param {string} summary
   * @param {string[]} notes
   */
  show(drawing, summary, notes = []) {
    URL.revokeObjectURL(this.picture.src);
    // As an image, a drawing can run no script.
    if (drawing) this.picture.src = URL.createObjectURL(drawing);
    this.picture.alt = summary;
    this.picture.hidden = !drawing;
    this.problem.hidden = true;
    this.summary.textContent = summary;
    this.notes.replaceChildren(
      ...notes.map((note) => Object.assign(document.createElement("li"), { textContent: note })),
    );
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
