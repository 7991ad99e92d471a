// Keyboard shortcuts. An element takes one by naming it in `aria-keyshortcuts`.

import { h } from "../core/dom.js";
import { dialog } from "../core/notices.js";

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);
export const MODIFIER = IS_APPLE ? "⌘" : "Ctrl";

const SHORTCUTS = [
  [`${MODIFIER} Enter`, "Run on the samples, or on your own input while that is open"],
  [`${MODIFIER} Shift Enter`, "Submit"],
  ["Esc Tab", "Leave the editor: one key, then the other"],
  ["E", "Go to the editor"],
  [`${MODIFIER} F`, "Find and replace in the editor"],
  [`${MODIFIER} /`, "Comment lines out, or back in"],
  ["Ctrl Space", "Complete a word"],
  ["/", "Search the list"],
  ["← ↑ ↓ →", "Move among tabs and in the class grid; move a divider"],
  ["?", "Show these shortcuts"],
];

/** @param {string} names Separated by spaces. */
export function keys(names) {
  return names.split(" ").map((name) => h("kbd", {}, name));
}

export function showShortcuts() {
  const rows = SHORTCUTS.flatMap(([names, meaning]) => [h("dt", {}, keys(names)), h("dd", {}, meaning)]);
  dialog("Keyboard shortcuts", h("dl", { class: "shortcuts" }, rows));
}

/** @param {KeyboardEvent} event */
function shortcutOf(event) {
  if (event.altKey || event.repeat || event.isComposing || document.querySelector("dialog[open]")) return null;
  if (event.ctrlKey || event.metaKey) return `Control+${event.shiftKey ? "Shift+" : ""}${event.key}`;
  const [target] = event.composedPath();
  const isTyping =
    target instanceof HTMLElement && (target.isContentEditable || target.matches("input, textarea, select"));
  return isTyping ? null : event.key;
}

export function listenForShortcuts() {
  addEventListener("keydown", (event) => {
    const shortcut = shortcutOf(event);
    if (!shortcut) return;
    if (shortcut === "?") return showShortcuts();
    const target = document.querySelector(`[aria-keyshortcuts="${CSS.escape(shortcut)}" i]`);
    if (!(target instanceof HTMLElement)) return;
    event.preventDefault();
    if (target instanceof HTMLInputElement) target.select();
    else target.click();
  });
}
