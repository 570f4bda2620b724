// A button for each painted link, which takes it away.

import { find, make } from "./dom.js";

/**
 * @param {HTMLElement} root
 * @param {import("./draft.js").Drafts} drafts
 */
export function listLinks(root, drafts) {
  const { paint } = drafts.latest;
  const buttons = paint.flatMap((link) => {
    if (!link.to) return [];
    const textContent = `Remove the link ${link.row},${link.col} to ${link.to.row},${link.to.col}`;
    return make("button", { textContent, onclick: () => drafts.change({ paint: paint.filter((each) => each !== link) }) });
  });
  find(root, ".links", HTMLElement).replaceChildren(...buttons);
}
