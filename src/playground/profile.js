// A box for what each kind of cell costs the unit. They are shown once the request has a kind or a profile.

import { find, make } from "./dom.js";
import { fieldsOf, withOption } from "./draft.js";
import { terrainsIn } from "./legend.js";

export class ProfileBoxes {
  /**
   * @param {HTMLElement} root
   * @param {import("./history.js").History} history
   */
  constructor(root, history) {
    this.history = history;
    this.group = find(root, ".profile", HTMLFieldSetElement);
    this.row = find(this.group, ".row", HTMLElement);
    this.row.addEventListener("input", ({ target }) => {
      const filled = this.boxes.filter((box) => box.value !== "");
      const profile = filled.length ? Object.fromEntries(filled.map((box) => [box.name, box.valueAsNumber])) : null;
      history.change(withOption(history.latest, "profile", profile), target);
    });
  }

  /** @returns {HTMLInputElement[]} */
  get boxes() {
    return [...this.row.querySelectorAll("input")];
  }

  update() {
    const { legend, profile = {} } = fieldsOf(this.history.latest);
    const declared = terrainsIn(legend).flatMap(({ kind, cost }) => (kind ? [/** @type {const} */ ([kind, cost])] : []));
    const usualCosts = new Map([["floor", 1], ...declared]);
    const kinds = [...new Set([...usualCosts.keys(), "wall", ...Object.keys(profile ?? {})])];
    if (String(kinds) !== String(this.boxes.map((box) => box.name))) {
      this.row.replaceChildren(...kinds.map(labelledBox));
    }
    for (const box of this.boxes) {
      const cost = Object.hasOwn(profile ?? {}, box.name) ? profile[box.name] : undefined;
      box.placeholder = String(usualCosts.get(box.name) ?? 0);
      // Otherwise it is left alone, since the user may be in the middle of typing "1.5".
      if ((box.value === "" ? undefined : box.valueAsNumber) !== cost) box.value = String(cost ?? "");
    }
    const isInUse = declared.length > 0 || Object.keys(profile ?? {}).length > 0;
    this.group.hidden = !isInUse && !this.group.contains(document.activeElement);
  }
}

/**
 * @param {string} kind
 * @returns {HTMLLabelElement}
 */
function labelledBox(kind) {
  const label = make("label", { textContent: kind });
  label.append(make("input", { name: kind, type: "number", min: "0", step: "any", autocomplete: "off" }));
  return label;
}
