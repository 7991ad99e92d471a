// One's own submissions or, for a teacher, a student's or everyone's.

import { get, withQuery } from "../core/api.js";
import { h } from "../core/dom.js";
import { badge, moment, points, problemAddress } from "../core/words.js";
import { historyTable } from "../parts/history.js";

/** @param {Visit} visit @returns {Promise<View>} */
export async function submissionsView({ session, query, signal }) {
  const { student, problem, everyone } = Object.fromEntries(query);
  /** @type {Api.Catalogue} */
  const { problems } = await get("problems", signal);
  const titles = new Map(problems.map(({ id, title }) => [id, title]));
  const titleOf = (/** @type {string} */ id) => titles.get(id) ?? id;

  /** @type {import("../parts/history.js").Column[]} */
  const columns = [
    ["Submitted", (one) => h("a", { href: `#/submissions/${one.id}` }, moment(one.submitted))],
    ["Verdict", badge],
    ["Problem", (one) => h("a", { class: "quietly", href: problemAddress(one.problem) }, titleOf(one.problem))],
    ["Score", points],
    ["Language", (one) => one.language],
  ];
  if (student || everyone) {
    const address = (/** @type {Api.Summary} */ one) => withQuery("#/submissions", { student: one.student });
    columns.splice(2, 0, [
      "Student",
      (one) => h("a", { class: "quietly", href: address(one) }, one.name || one.student),
    ]);
  }

  const title = student ? `Submissions by ${student}` : everyone ? "Everyone's submissions" : "Your submissions";
  const link = (/** @type {string} */ text, /** @type {Record<string, unknown>} */ filter) =>
    h("a", { class: "button", href: withQuery("#/submissions", filter) }, text);
  const content = h(
    "div",
    { class: student || everyone ? "page everyone" : "page" },
    h(
      "div",
      { class: "row" },
      h("div", { class: "grow" }, h("h1", {}, title), problem && h("p", { class: "faint" }, titleOf(problem))),
      problem && link("All problems", { student, everyone }),
      session.accounts &&
        session.user.teacher &&
        (everyone ? link("Only mine", { problem }) : link("Everyone's", { problem, everyone: true })),
    ),
    await historyTable({ student, problem, everyone }, columns, signal),
  );
  return { title, content };
}
