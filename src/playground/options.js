// The controls that each stand for one field of the request, which their `data-field` names.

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
  } else if (valueOf(control) !== value) {
    // Otherwise it is left alone, since the user may be in the middle of typing "1.5".
    control.value = String(value ?? "");
  }
}

export class Options {
  /**
   * @param {HTMLElement} root
   * @param {import("./draft.js").Drafts} drafts
   */
  constructor(root, drafts) {
    this.controls = /** @type {NodeListOf<Control>} */ (root.querySelectorAll("[data-field]"));
    for (const control of this.controls) {
      control.addEventListener("input", () => {
        const options = { ...drafts.latest.options, [control.dataset.field ?? ""]: valueOf(control) };
        drafts.change({ options }, control.type === "number" ? control : undefined);
      });
    }
  }

  /** @param {import("./draft.js").Request} fields */
  show(fields) {
    for (const control of this.controls) {
      const value = fields[control.dataset.field ?? ""] ?? null;
      const isNew = JSON.stringify(value) !== JSON.stringify(valueOf(control));
      setValue(control, value);
      // An option must not take effect unseen.
      if (isNew && value !== null) control.closest("details")?.toggleAttribute("open", true);
    }
  }
}
