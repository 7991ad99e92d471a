// Shows a long list a page at a time, so that a thousand rows cost no more than fifty.

import { fill, h } from "../core/dom.js";
import { number } from "../core/words.js";

/** @param {string} noun In the plural. @param {number} size @param {() => void} onTurn */
export function pager(noun, size, onTurn) {
  let page = 0;
  const turn = (/** @type {number} */ step) => () => {
    page += step;
    onTurn();
  };
  const place = h("span", { class: "faint", role: "status" });
  const back = h("button", { onclick: turn(-1), "aria-label": `Previous ${noun}` }, "Previous");
  const on = h("button", { onclick: turn(1), "aria-label": `Next ${noun}` }, "Next");
  const element = h("div", { class: "row end pager" }, place, back, on);
  return {
    element,
    rewind() {
      page = 0;
    },
    /** @template Item @param {Item[]} items */
    slice(items) {
      const last = Math.max(0, Math.ceil(items.length / size) - 1);
      page = Math.max(0, Math.min(page, last));
      const shown = items.slice(page * size, (page + 1) * size);
      fill(
        place,
        `${number(page * size + 1)}–${number(page * size + shown.length)} of ${number(items.length)} ${noun}`,
      );
      // A button that is really disabled would drop the focus.
      back.ariaDisabled = String(page === 0);
      on.ariaDisabled = String(page === last);
      element.hidden = last === 0;
      return shown;
    },
  };
}

/** @param {string} label @param {() => void} oninput */
export function searchBox(label, oninput) {
  return h("input", { type: "search", "aria-label": label, placeholder: label, "aria-keyshortcuts": "/", oninput });
}
