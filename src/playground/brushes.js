// The row of brushes.

import { find, make } from "./dom.js";
import { load, save } from "./storage.js";

/** @typedef {import("./painting.js").Meaning} Meaning */

/**
 * A brush for a legend's cost stays the same brush when that cost changes.
 * @param {string} name
 * @param {Meaning} brush
 * @returns {string}
 */
const idOf = (name, { kind, symbol }) => kind ?? symbol ?? name;

export class Brushes {
  /** @type {Record<string, Meaning>} */
  byName = {};

  /** @param {HTMLElement} root */
  constructor(root) {
    this.row = find(root, ".brushes", HTMLFieldSetElement);
    this.name = `${root.id}-brush`;
    this.row.addEventListener("change", () => save(this.name, idOf(this.chosenName, this.chosen)));
  }

  /** @returns {string} */
  get chosenName() {
    return find(this.row, ":checked", HTMLInputElement).value;
  }

  /** @returns {Meaning} */
  get chosen() {
    return this.byName[this.chosenName];
  }

  /** @param {Record<string, Meaning>} brushes By name. The first is chosen until the user picks another. */
  offer(brushes) {
    const names = Object.keys(brushes);
    const isUnchanged = String(names) === String(Object.keys(this.byName));
    this.byName = brushes;
    if (isUnchanged) return;
    const chosen = names.find((name) => idOf(name, brushes[name]) === load(this.name)) ?? names[0];
    const labels = names.map((name) => {
      const label = make("label", { textContent: name });
      label.prepend(make("input", { type: "radio", name: this.name, value: name, checked: name === chosen }));
      return label;
    });
    this.row.replaceChildren(find(this.row, "legend", HTMLLegendElement), ...labels);
  }
}
