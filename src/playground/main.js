// The tabs, and the API key.

import { changeAddress, readAddress } from "./address.js";
import { gridTab } from "./grids.js";
import { landerTab } from "./lander.js";
import { find } from "./panel.js";
import { DUNGEON, MAZE } from "./worlds.js";

/**
 * @param {string} id
 * @param {(root: HTMLElement) => () => void} build
 * @returns {{ id: string, root: HTMLElement, button: HTMLButtonElement, refresh: () => void }}
 */
function makeTab(id, build) {
  const root = find(document, `#${id}`, HTMLElement);
  return { id, root, button: find(document, `#${id}-tab`, HTMLButtonElement), refresh: build(root) };
}

const tabs = [
  makeTab("maze", (root) => gridTab(root, MAZE)),
  makeTab("dungeon", (root) => gridTab(root, DUNGEON)),
  makeTab("lander", landerTab),
];
let current = tabs.find((tab) => tab.id === readAddress().tab) ?? tabs[0];

function showCurrent() {
  for (const tab of tabs) {
    tab.root.hidden = tab !== current;
    tab.button.ariaSelected = String(tab === current);
  }
  current.refresh();
}

// Each tab is a stop of its own for the Tab key, since the arrow keys fly the lander.
for (const tab of tabs) {
  tab.button.addEventListener("click", () => {
    current = tab;
    changeAddress({ tab: tab.id });
    showCurrent();
  });
}

const keyForm = find(document, "#key-form", HTMLFormElement);
keyForm.addEventListener("submit", (event) => {
  event.preventDefault();
  keyForm.hidden = true;
  current.refresh();
});

showCurrent();
