// A button for each painted link and edge, which takes it away.

import { find, make } from "./dom.js";
import { keyOf } from "./painting.js";

export class PairButtons {
  /**
   * @param {HTMLElement} root
   * @param {import("./history.js").History} history
   */
  constructor(root, history) {
    this.row = find(root, ".links", HTMLElement);
    this.history = history;
  }

  update() {
    const { paint } = this.history.latest;
    const buttons = paint.flatMap((pair) => {
      if (!pair.to || pair.role === "unit") return [];
      const textContent = `Remove the ${pair.role} ${keyOf(pair)} to ${keyOf(pair.to)}`;
      return make("button", { textContent, onclick: () => this.history.change({ paint: paint.filter((each) => each !== pair) }) });
    });
    this.row.replaceChildren(...buttons);
  }
}
