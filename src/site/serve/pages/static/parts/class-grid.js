// Students against problems. The grid is one stop for the Tab key, and the arrow keys move within it.

import { withQuery } from "../core/api.js";
import { h } from "../core/dom.js";
import { count, number } from "../core/words.js";

/** @param {Record<string, unknown>} filter @param {string} title @param {...import("../core/dom.js").Child} content */
function link(filter, title, ...content) {
  return h("a", { href: withQuery("#/submissions", filter), title, tabindex: -1 }, ...content);
}

/** @param {Api.Student} student @param {Api.Class["problems"][number]} problem @param {Api.Cell | null} cell */
function cellOf({ login }, { id }, cell) {
  const filter = { student: login, problem: id };
  if (!cell) return h("td", { class: "none" }, link(filter, "Nothing submitted", "–"));
  const isSolved = cell.status === "solved";
  const title = `${isSolved ? "Solved" : "Not solved"}, ${count(cell.attempts, "attempt")}`;
  return h(
    "td",
    { class: isSolved ? "good" : cell.score ? "warn" : "bad" },
    link(filter, title, cell.score == null ? "…" : number(cell.score), h("small", {}, ` ×${cell.attempts}`)),
  );
}

/** @param {KeyboardEvent} event */
function move(event) {
  const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
  const from = /** @type {HTMLElement} */ (event.target);
  const cell = /** @type {HTMLTableCellElement | null} */ (from.closest("td, th"));
  const row = cell?.closest("tr");
  if (!step || !cell || !row || event.altKey) return;
  event.preventDefault();
  const to = row.closest("table")?.rows[row.rowIndex + step[0]]?.cells[cell.cellIndex + step[1]]?.querySelector("a");
  if (!to) return;
  for (const stop of row.closest("table")?.querySelectorAll("a[tabindex='0']") ?? [])
    stop.setAttribute("tabindex", "-1");
  to.tabIndex = 0;
  to.focus();
}

/** @param {Api.Class} whole @param {Api.Student[]} shown @param {number[]} places Those of the problems to show. */
export function classGrid({ problems, students }, shown, places) {
  const headings = places.map((place) => {
    const { id, title } = problems[place];
    const solved = students.filter(({ cells }) => cells[place]?.status === "solved").length;
    return h(
      "th",
      { scope: "col" },
      link({ problem: id, everyone: true }, title, h("span", {}, title), h("small", {}, `${number(solved)} solved`)),
    );
  });
  const rows = shown.map((student) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        link(
          { student: student.login },
          student.name,
          h("span", {}, student.name),
          h("small", {}, [student.login, `${student.solved} solved`].filter(Boolean).join(" · ")),
        ),
      ),
      places.map((place) => cellOf(student, problems[place], student.cells[place])),
    ),
  );
  rows[0]?.querySelector("a")?.setAttribute("tabindex", "0");
  return h(
    "div",
    { class: "card scroll class-grid" },
    h(
      "table",
      { role: "grid", "aria-label": "Best scores", onkeydown: move },
      h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Student"), headings)),
      h("tbody", {}, rows),
    ),
  );
}
