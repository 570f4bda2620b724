// The Lander tab's choice of map.

import { readAddress } from "./address.js";
import { call } from "./api.js";
import { find } from "./dom.js";

const GENERATED_KINDS = ["hills", "cave"];

/** @returns {string | undefined} */
const nameInAddress = () => readAddress().values.get("scenario")?.match(/^[\w-]+$/)?.[0];

export class ScenarioPicker {
  /** @type {{ name: string, title: string, surface: number[][] }[]} */
  official = [];
  unnamed = new Option("this flight's own map", "");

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
      this.dropUnnamed();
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
    if (this.official.length) return;
    this.official = (await call("lander/scenarios")).scenarios;
    this.select.append(...this.official.map(({ name, title }) => new Option(`${name}: ${title}`, name)));
    this.select.append(...GENERATED_KINDS.map((kind) => new Option(`${kind}: generated`, kind)));
    this.pick(nameInAddress() ?? this.official[0].name);
  }

  /**
   * Shows the map that is being flown. A session does not know its map's name, so its surface has to tell.
   * @param {import("./flight.js").Session} session
   */
  async follow({ surface }) {
    const name = nameInAddress();
    const isGenerated = GENERATED_KINDS.some((kind) => name?.startsWith(`${kind}-`));
    const named = isGenerated ? [await call(`lander/scenarios/${name}`).catch(() => ({}))] : [];
    const candidates = [...named, ...this.official.filter((map) => map.name === name), ...this.official];
    const found = candidates.find((map) => String(map.surface) === String(surface));
    if (!found) this.select.append(this.unnamed);
    this.pick(found?.name ?? "");
  }

  dropUnnamed() {
    this.unnamed.remove();
  }

  /** @param {string} name */
  pick(name) {
    const [kind, number] = name.split("-");
    if (GENERATED_KINDS.includes(kind)) [this.select.value, this.number.value] = [kind, number];
    else this.select.value = name;
    if (this.select.selectedIndex < 0) this.select.selectedIndex = 0;
    if (this.select.value) this.dropUnnamed();
    this.numberLabel.hidden = !this.isGenerated;
  }
}
