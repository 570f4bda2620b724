// The Lander tab's choice of map.

import { readAddress } from "./address.js";
import { call } from "./api.js";
import { find } from "./dom.js";

const GENERATED_KINDS = ["hills", "cave"];

export class ScenarioPicker {
  /**
   * @param {HTMLElement} root
   * @param {() => void} onPick
   */
  constructor(root, onPick) {
    this.select = find(root, "[name=scenario]", HTMLSelectElement);
    this.number = find(root, "[name=map-number]", HTMLInputElement);
    this.numberLabel = find(root, ".map-number", HTMLElement);
    this.select.addEventListener("change", () => {
      this.numberLabel.hidden = !this.isGenerated;
      onPick();
    });
    this.number.addEventListener("change", () => {
      this.number.blur();
      onPick();
    });
  }

  /** @returns {boolean} */
  get isGenerated() {
    return GENERATED_KINDS.includes(this.select.value);
  }

  /** @returns {string} */
  get name() {
    return this.isGenerated ? `${this.select.value}-${this.number.valueAsNumber || 0}` : this.select.value;
  }

  /** Lists the maps, unless that is done, and picks the one that the address names. */
  async load() {
    if (this.select.length) return;
    /** @type {{ scenarios: { name: string, title: string }[] }} */
    const { scenarios } = await call("lander/scenarios");
    this.select.append(...scenarios.map(({ name, title }) => new Option(`${name}: ${title}`, name)));
    this.select.append(...GENERATED_KINDS.map((kind) => new Option(`${kind}: generated`, kind)));

    const remembered = readAddress().values.get("scenario") ?? "";
    const [kind, number] = remembered.split("-");
    if (GENERATED_KINDS.includes(kind)) [this.select.value, this.number.value] = [kind, number];
    if (scenarios.some(({ name }) => name === remembered)) this.select.value = remembered;
    this.numberLabel.hidden = !this.isGenerated;
  }
}
