// The tabs, and the API key.

import { changeAddress, readAddress } from "./address.js";
import { find } from "./dom.js";
import { DUNGEON } from "./dungeon.js";
import { GridTab } from "./grids.js";
import { LanderTab } from "./lander.js";
import { MAZE } from "./maze.js";
import { TRAFFIC } from "./traffic.js";

/**
 * @param {string} id
 * @param {(root: HTMLElement) => { refresh: () => void }} build
 * @returns {{ id: string, root: HTMLElement, button: HTMLButtonElement, content: { refresh: () => void } }}
 */
function makeTab(id, build) {
  const root = find(document, `#${id}`, HTMLElement);
  return { id, root, button: find(document, `#${id}-tab`, HTMLButtonElement), content: build(root) };
}

const tabs = [
  makeTab("maze", (root) => new GridTab(root, MAZE)),
  makeTab("dungeon", (root) => new GridTab(root, DUNGEON)),
  makeTab("traffic", (root) => new GridTab(root, TRAFFIC)),
  makeTab("lander", (root) => new LanderTab(root)),
];
let current = tabs.find((tab) => tab.id === readAddress().tab) ?? tabs[0];

function showCurrent() {
  for (const tab of tabs) {
    tab.root.hidden = tab !== current;
    tab.button.ariaSelected = String(tab === current);
  }
  current.content.refresh();
}

// Each tab is a stop of its own for the Tab key, since the arrow keys fly the lander.
for (const tab of tabs) {
  tab.button.addEventListener("click", () => {
    current = tab;
    changeAddress({ tab: tab.id });
    showCurrent();
  });
}

addEventListener("hashchange", () => {
  current = tabs.find((tab) => tab.id === readAddress().tab) ?? tabs[0];
  showCurrent();
});

const keyForm = find(document, "#key-form", HTMLFormElement);
keyForm.addEventListener("submit", (event) => {
  event.preventDefault();
  keyForm.hidden = true;
  current.content.refresh();
});

showCurrent();
