// Tabs, which the arrow keys move among.

import { h } from "../core/dom.js";

/** @typedef {{id: string, label: string, panel: HTMLElement, opened?: () => void}} Tab */

/** @param {string} label @param {Tab[]} entries The first starts open. */
export function tabs(label, entries) {
  let current = entries[0].id;
  const buttons = entries.map(({ id, label }) =>
    h("button", { role: "tab", id: `${id}-tab`, "aria-controls": id, onclick: () => open(id) }, label),
  );
  const panels = entries.map(({ id, panel }) =>
    h("div", { role: "tabpanel", id, "aria-labelledby": `${id}-tab`, tabindex: 0 }, panel),
  );

  /** @param {string} chosen */
  function open(chosen) {
    current = chosen;
    entries.forEach(({ id, opened }, index) => {
      buttons[index].ariaSelected = String(id === chosen);
      buttons[index].tabIndex = id === chosen ? 0 : -1;
      panels[index].hidden = id !== chosen;
      if (id === chosen) opened?.();
    });
  }

  /** @param {KeyboardEvent} event */
  function move(event) {
    const at = entries.findIndex(({ id }) => id === current);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    const button = buttons.at(to % buttons.length);
    button?.focus();
    button?.click();
  }

  open(current);
  const list = h("div", { role: "tablist", "aria-label": label, onkeydown: move }, buttons);
  return { list, panels, open, current: () => current };
}
