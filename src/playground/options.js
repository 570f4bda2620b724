// The controls that each stand for one field of the request, which their `data-field` names.

import { fieldsOf, withOption } from "./draft.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLFieldSetElement} Control A fieldset is a list of checkboxes. */

/**
 * @param {Control} control
 * @returns {unknown} `null` leaves the field out.
 */
function valueOf(control) {
  if (control instanceof HTMLFieldSetElement) {
    const checked = [...control.querySelectorAll("input")].filter((box) => box.checked);
    return checked.length ? checked.map((box) => box.value) : null;
  }
  if (control instanceof HTMLInputElement && control.type === "checkbox") return control.checked || null;
  if (control.value === "") return null;
  return control.type === "number" ? Number(control.value) : control.value;
}

/**
 * @param {Control} control
 * @param {unknown} value
 */
function setValue(control, value) {
  if (control instanceof HTMLFieldSetElement) {
    for (const box of control.querySelectorAll("input")) box.checked = [value].flat().includes(box.value);
  } else if (control instanceof HTMLInputElement && control.type === "checkbox") {
    control.checked = value === true;
  } else if (valueOf(control) !== value) {
    // Otherwise it is left alone, since the user may be in the middle of typing "1.5".
    const text = String(value ?? "");
    // A pasted request may have a value that the list does not offer.
    if (control instanceof HTMLSelectElement && ![...control.options].some((option) => option.value === text)) control.add(new Option(text));
    control.value = text;
  }
}

export class Options {
  /**
   * @param {HTMLElement} root
   * @param {import("./history.js").History} history
   */
  constructor(root, history) {
    this.history = history;
    this.controls = /** @type {NodeListOf<Control>} */ (root.querySelectorAll("[data-field]"));
    for (const control of this.controls) {
      control.addEventListener("input", () => {
        const changes = withOption(history.latest, control.dataset.field ?? "", valueOf(control));
        history.change(changes, control.type === "number" ? control : undefined);
      });
    }
  }

  update() {
    const fields = fieldsOf(this.history.latest);
    for (const control of this.controls) {
      const value = fields[control.dataset.field ?? ""] ?? null;
      const isNew = JSON.stringify(value) !== JSON.stringify(valueOf(control));
      setValue(control, value);
      // An option must not take effect unseen.
      if (isNew && value !== null) control.closest("details")?.toggleAttribute("open", true);
    }
  }
}
