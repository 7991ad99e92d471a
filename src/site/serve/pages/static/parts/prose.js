// Shows HTML that the server has made safe: a statement or an editorial. Nothing else in the site parses markup.

import { h } from "../core/dom.js";

/** @param {string} html A field whose name ends in `_html`. */
export function prose(html) {
  const element = h("div", { class: "prose" });
  // eslint-disable-next-line no-restricted-properties
  element.innerHTML = html;
  for (const styled of element.querySelectorAll("[data-style]")) {
    /** @type {HTMLElement} */ (styled).style.cssText = styled.getAttribute("data-style") ?? "";
  }
  return element;
}
