// The Maze and Dungeon tabs.

import { excerpt } from "./blame.js";
import { Board } from "./board.js";
import { Drafts, requestOf, spellings } from "./draft.js";
import { FLOOR, Painting } from "./painting.js";
import { Panel, Refusal, call, copyTemplate, echoedCells, find } from "./panel.js";
import { remarksOn } from "./worlds.js";

/** @typedef {import("./worlds.js").Answer} Answer */
/** @typedef {import("./worlds.js").World} World */
/** @typedef {import("./draft.js").Draft} Draft */

const LONGEST_PAINTED_SIDE = 200;
/** An echo has to fit the service's limit on listed cells. */
const LONGEST_ECHOED_TEXT = 400_000;

/**
 * @param {HTMLElement} root
 * @param {World} world
 */
function addBrushes(root, world) {
  Object.keys(world.brushes).forEach((name, index) => {
    const label = document.createElement("label");
    const radio = { type: "radio", name: `${root.id}-brush`, value: name, checked: index === 0 };
    label.append(Object.assign(document.createElement("input"), radio), name);
    find(root, ".brushes", HTMLElement).append(label);
  });
}

/**
 * The plainest draft that the service reads as exactly this painting.
 * @param {Draft} draft
 * @param {Painting} painting
 * @param {string} path
 * @returns {Promise<Draft>}
 */
async function redraft(draft, painting, path) {
  const legend = painting.hasNewLegend ? JSON.stringify(painting.legend) : draft.legend;
  const drafts = spellings(draft, painting.cells).map((text) => ({ text, legend }));
  for (const plain of drafts.slice(0, -1)) {
    // Rows that open with a bracket would be taken for JSON.
    if (/^\s*[[{]/.test(plain.text)) continue;
    const cells = await echoedCells(path, requestOf(plain));
    if (JSON.stringify(cells) === JSON.stringify(painting.cells)) return plain;
  }
  return drafts[drafts.length - 1];
}

/**
 * @param {HTMLElement} root
 * @param {World} world
 * @returns {() => void} Solves the grid as it stands.
 */
export function gridTab(root, world) {
  find(root, ".controls", HTMLElement).prepend(copyTemplate("brushes"));
  find(root, ".controls", HTMLElement).append(copyTemplate("grid-editor"));
  addBrushes(root, world);
  const panel = new Panel(root);
  const board = new Board(find(root, ".board", HTMLElement), (places) => {
    const brush = world.brushes[find(root, ".brushes :checked", HTMLInputElement).value];
    repaint(async (painting) => painting.stroke(places, brush));
  });
  const example = find(root, "[name=example]", HTMLSelectElement);
  const grid = find(root, "[name=grid]", HTMLTextAreaElement);
  const legend = find(root, "[name=legend]", HTMLInputElement);
  const undo = find(root, "[name=undo]", HTMLButtonElement);
  const blamed = find(root, ".blamed", HTMLElement);
  const repair = root.querySelector("[name=repair]");
  const drafts = new Drafts(root.id, { text: Object.values(world.examples)[0].join("\n"), legend: "" });
  /** @type {import("./painting.js").ReadAs | undefined} How the latest draft was read, once that is known. */
  let readAs;
  // Answers may arrive out of order, and only the latest question's is shown.
  let questions = 0;
  let work = Promise.resolve();

  async function solve() {
    const asked = ++questions;
    const { path, options, describe } = world.question(root);
    const draft = drafts.latest;
    readAs = undefined;
    undo.disabled = !drafts.earlier.length;
    root.ariaBusy = "true";
    /** @type {import("./draft.js").Request} */
    let request = {};
    try {
      request = { ...requestOf(draft), ...options, echo: undefined };
      /** @type {Answer} */
      const answer = await panel.post(path, { ...request, echo: draft.text.length <= LONGEST_ECHOED_TEXT });
      // A grid that is too large to draw still has an answer.
      const svg = await call(`${path}?format=svg`, request).then((response) => response.text(), () => "");
      if (asked === questions) show(answer, describe(answer), svg);
    } catch (error) {
      const around = error instanceof Refusal ? await excerpt(request, error.problem) : [];
      if (asked === questions) fail(error, around);
    }
    if (asked === questions) root.ariaBusy = "false";
  }

  /**
   * @param {Answer} answer
   * @param {string} summary
   * @param {string} svg
   */
  function show(answer, summary, svg) {
    readAs = answer.read_as;
    panel.show(svg ? new Blob([svg], { type: "image/svg+xml" }) : null, summary, remarksOn(answer));
    blamed.replaceChildren();
    const longestSide = readAs ? Math.max(readAs.cells.length, readAs.cells[0].length) : Infinity;
    if (svg && longestSide <= LONGEST_PAINTED_SIDE) board.cover(svg);
    else board.hide();
    repair?.toggleAttribute("disabled", !readAs || !answer.problems?.length);
  }

  /**
   * @param {unknown} error
   * @param {(Node | string)[]} around
   */
  function fail(error, around) {
    board.hide();
    repair?.toggleAttribute("disabled", true);
    panel.fail(error);
    blamed.replaceChildren(...around);
    blamed.querySelector("mark")?.scrollIntoView({ block: "nearest" });
  }

  /** Puts the latest draft in the text boxes, and solves it. */
  function showDraft() {
    grid.value = drafts.latest.text;
    legend.value = drafts.latest.legend;
    return solve();
  }

  /**
   * Changes wait their turn, so that each starts from the cells that the last one left.
   * @param {(painting: Painting) => Promise<void>} change
   */
  function repaint(change) {
    work = work
      .then(async () => {
        if (!readAs) return;
        const draft = drafts.latest;
        const painting = new Painting(readAs, requestOf(draft).legend ?? {});
        await change(painting);
        const repainted = await redraft(draft, painting, world.question(root).path);
        if (draft !== drafts.latest) return;
        drafts.push(repainted);
        await showDraft();
      })
      .catch((error) => panel.warn(error));
  }

  /** @param {Draft} draft */
  function open(draft) {
    drafts.push(draft);
    work = showDraft();
  }

  // One spell of typing is one step to undo.
  /** @type {Draft | undefined} */
  let typed;
  for (const box of [grid, legend]) {
    box.addEventListener("input", (event) => {
      const isPaste = event instanceof InputEvent && event.inputType === "insertFromPaste";
      const goesOn = typed === drafts.latest && !isPaste;
      typed = { text: grid.value, legend: legend.value };
      if (goesOn) drafts.replace(typed);
      else drafts.push(typed);
      work = solve();
    });
  }
  for (const option of root.querySelectorAll(".option")) option.addEventListener("change", () => (work = solve()));
  example.append(new Option("Choose…", ""), ...Object.keys(world.examples).map((name) => new Option(name)));
  example.addEventListener("change", () => {
    open({ text: world.examples[example.value].join("\n"), legend: "" });
    example.value = "";
  });
  undo.addEventListener("click", () => {
    drafts.undo();
    work = showDraft();
  });
  repair?.addEventListener("click", () =>
    repaint(async (painting) => {
      /** @type {Answer} */
      const answer = await panel.post("roguelike/check", { ...requestOf(drafts.latest), repair: true });
      painting.fill(answer.repair ?? [], FLOOR);
    }),
  );
  root.addEventListener("dragover", (event) => event.preventDefault());
  root.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    // Unlike `file.text()`, this heeds a byte order mark.
    const reader = new FileReader();
    reader.addEventListener("load", () => open({ text: String(reader.result), legend: legend.value }));
    reader.readAsText(file);
  });
  return () => void (work = showDraft());
}
