// The Lander tab's choice of map. It shows the map of the flight, and a change of it only asks for another flight.

import { call } from "./api.js";
import { find } from "./dom.js";

/** @typedef {{ name: string, title: string, surface: number[][], state: import("./flight.js").State }} Scenario */

const GENERATED_KINDS = ["hills", "cave"];

export class ScenarioPicker {
  /** @type {Scenario[]} */
  official = [];
  unnamed = new Option("this flight's own map", "");

  /**
   * @param {HTMLElement} root
   * @param {(name: string) => void} onPick
   */
  constructor(root, onPick) {
    this.select = find(root, "[name=scenario]", HTMLSelectElement);
    this.number = find(root, "[name=map-number]", HTMLInputElement);
    this.numberLabel = find(root, ".map-number", HTMLElement);
    this.select.addEventListener("change", () => {
      this.numberLabel.hidden = !this.isGenerated;
      onPick(this.name);
    });
    this.number.addEventListener("change", () => {
      this.number.blur();
      onPick(this.name);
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

  /** Lists the maps, unless that is done. */
  async load() {
    if (this.official.length) return;
    this.official = (await call("lander/scenarios")).scenarios;
    this.select.append(...this.official.map(({ name, title }) => new Option(`${name}: ${title}`, name)));
    this.select.append(...GENERATED_KINDS.map((kind) => new Option(`${kind}: generated`, kind)));
  }

  /**
   * A session does not know its map's name, so its surface and its first state have to tell.
   * @param {Pick<Scenario, "surface" | "state">} start
   * @param {string} guess
   * @returns {Promise<string>} Empty if it is no map that the page knows.
   */
  async nameOf(start, guess) {
    const isGenerated = GENERATED_KINDS.some((kind) => new RegExp(`^${kind}-\\d+$`).test(guess));
    const guessed = isGenerated ? [await call(`lander/scenarios/${guess}`).catch(() => ({}))] : [];
    /** @type {(map: Pick<Scenario, "surface" | "state">) => string} */
    const essence = ({ surface, state }) => JSON.stringify([surface, state]);
    return [...guessed, ...this.official].find((map) => essence(map) === essence(start))?.name ?? "";
  }

  /** @param {string} name Empty for a map that has none. */
  show(name) {
    // The user is typing the next one.
    if (this.number === document.activeElement) return;
    if (name) this.unnamed.remove();
    else this.select.append(this.unnamed);
    const [kind, number] = name.split("-");
    if (GENERATED_KINDS.includes(kind)) [this.select.value, this.number.value] = [kind, number];
    else this.select.value = name;
    this.numberLabel.hidden = !this.isGenerated;
  }
}
