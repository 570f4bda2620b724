// The service's messages in the page's own terms.

import { make } from "./dom.js";

/**
 * A field that has a control is called by that control's label, and any other name is set as code.
 * @param {string} message Its names are between backticks.
 * @param {HTMLElement} root
 * @returns {(Node | string)[]}
 */
export function inPageTerms(message, root) {
  // A backtick that is itself a grid's symbol stands in quotes.
  return message.split(/(?<!')`([^`]+)`/).map((part, index) => {
    if (index % 2 === 0) return part;
    const control = root.querySelector(`[data-field="${CSS.escape(part)}"]`);
    const label = control?.closest("label") ?? control?.querySelector("legend");
    const words = [...(label?.childNodes ?? [])].filter((node) => node instanceof Text).map(({ data }) => data.trim()).join("");
    return words ? `“${words}”` : make("code", { textContent: part });
  });
}
