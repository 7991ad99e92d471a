// A bar between two panes, which is moved by dragging or with the arrow keys.

import { h } from "../core/dom.js";
import { keyOf, recall, remember } from "../core/memory.js";

/**
 * Keeps the first pane's share of `frame` in the frame's `--share`.
 * @param {HTMLElement} frame @param {"vertical" | "horizontal"} orientation @param {number} percent
 */
export function divider(frame, orientation, percent) {
  const key = keyOf("divider", orientation);
  const label = orientation === "vertical" ? "Width of the statement" : "Height of the editor";
  const bar = h("div", { role: "separator", tabindex: 0, "aria-orientation": orientation, "aria-label": label });

  /** @param {number} to */
  function place(to) {
    percent = Math.round(Math.min(80, Math.max(20, to)) * 10) / 10;
    frame.style.setProperty("--share", `${percent}%`);
    bar.ariaValueNow = String(percent);
    return String(percent);
  }

  bar.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    bar.setPointerCapture(event.pointerId);
  });
  bar.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (!bar.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = frame.getBoundingClientRect();
    remember(key, place(100 * (orientation === "vertical" ? (clientX - left) / width : (clientY - top) / height)));
  });
  bar.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -3, ArrowUp: -3, ArrowRight: 3, ArrowDown: 3 }[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    remember(key, place(percent + step));
  });
  place(Number(recall(key)) || percent);
  return bar;
}
