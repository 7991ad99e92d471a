// What there is to read about a problem: its statement and samples, one's history, and the editorial.

import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { markLabel, markReasons, markTone } from "../core/marks.js";
import { banner, messageOf, outcome, sentence } from "../core/notices.js";
import { badge, duration, moment, points, size } from "../core/words.js";
import { block, inputBlock, sideBySide } from "../parts/evidence.js";
import { historyTable } from "../parts/history.js";
import { prose } from "../parts/prose.js";
import { rejudge } from "../parts/rejudge.js";
import { tabs } from "../parts/tabs.js";

const KINDS = {
  stdio: "Standard input and output",
  function: "Write a function",
  class: "Write a class",
  interactive: "Interactive",
  suite: "Unit tests",
};

/**
 * @typedef {object} Actions
 * @property {((input: string) => void) | undefined} tryInput
 * @property {(submission: number) => void} view
 * @property {(submission: number) => Promise<void>} load
 */

/** @param {Api.Problem} problem */
function facts(problem) {
  const { status, open, kind, time_limit_ms, memory_limit_kib, deadline } = problem;
  const fact = (/** @type {string} */ tone, /** @type {(string | Node)[]} */ ...text) =>
    h("li", { class: `badge ${tone}` }, text);
  return [
    status === "solved" && fact("good", "✓ Solved"),
    !open && fact("warn", "Hidden from students"),
    deadline && fact("warn", "Due ", moment(deadline)),
    [KINDS[kind], duration(time_limit_ms), size(memory_limit_kib)].map((text) => fact("quiet", text)),
  ].flat();
}

/** A line for each assignment that has the problem. @param {Api.Problem} problem */
function markLines({ marks, attempts }) {
  return marks.map((mark) => {
    const [label, reasons] = [markLabel(mark, attempts), markReasons(mark, attempts)];
    return (
      label !== "" &&
      h(
        "li",
        {},
        h("span", { class: `badge ${markTone(mark)}` }, label),
        ` in ${mark.title}. `,
        h("span", { class: "faint" }, reasons && sentence(reasons)),
      )
    );
  });
}

/** @param {Api.Problem} problem @param {Actions} actions */
function statement({ statement_html, statement_pdf, rules, samples, parameters, kind }, { tryInput }) {
  const blocks = (/** @type {Api.Labelled[]} */ parts) => parts.map(({ label, text }) => block(label, text));
  const shown = samples.flatMap(({ input, answer, interaction, title, given = [], expected = [] }) => [
    title && h("h3", {}, title),
    ...blocks(given),
    interaction === undefined
      ? sideBySide(
          (input !== "" || !given.length) && inputBlock(input, { parameters, tryInput }),
          answer !== null && (answer !== "" || !expected.length) && block("Answer", answer),
        )
      : block("Interaction (< judge, > you)", interaction),
    ...blocks(expected),
  ]);
  return [
    statement_pdf &&
      h("p", {}, h("a", { class: "button", href: statement_pdf, target: "_blank" }, "Read the statement as a PDF")),
    statement_html
      ? prose(statement_html)
      : !statement_pdf && h("p", { class: "faint" }, "This problem has no statement to show."),
    rules.length > 0 &&
      h("section", { class: "samples rules" }, h("h2", {}, "Rules"), h("ul", {}, rules.map((rule) => h("li", {}, rule)))),
    // An interactive problem's cases are what the interactor reads, and not what the program does.
    shown.length > 0 && kind !== "interactive" && h("section", { class: "samples" }, h("h2", {}, "Samples"), shown),
  ];
}

/** @param {Api.Problem} problem Read again at each `refresh`. @param {Visit} visit @param {Actions} actions */
export function readingPane(problem, { session, signal }, actions) {
  const { element: status, attempt } = outcome();
  const [factList, past, editorial] = [h("ul", { class: "facts" }, facts(problem)), h("div"), h("div")];
  const markList = h("ul", { class: "marks" }, markLines(problem));

  /** @param {HTMLElement} panel @param {() => Promise<HTMLElement>} make */
  const loader = (panel, make) => async () =>
    fill(panel, await make().catch((error) => banner("bad", messageOf(error))));
  /** @param {Api.Summary} submission */
  function loadButton({ id, language }) {
    const name = problem.languages.find((own) => own.id === language)?.name ?? language;
    return h("button", { class: "link load", onclick: () => attempt(() => actions.load(id)) }, `Load ${name}`);
  }
  const openHistory = loader(past, () =>
    historyTable(
      { problem: problem.id },
      [
        [
          "Submitted",
          ({ id, submitted }) =>
            h(
              "button",
              { class: "link", title: "Show its result", onclick: () => actions.view(id) },
              moment(submitted),
            ),
        ],
        ["Verdict", badge],
        ["Source", loadButton],
        ["Score", points],
      ],
      signal,
    ),
  );
  const openEditorial = loader(editorial, async () => {
    if (problem.can.editorial)
      return prose((await get(`problems/${encodeURIComponent(problem.id)}/editorial`, signal)).editorial_html);
    const when = problem.assignment
      ? "you have solved the problem and its assignment has closed"
      : "you have solved the problem";
    return h("p", { class: "empty" }, `The editorial opens once ${when}.`);
  });

  const { list, panels, open, current } = tabs("About the problem", [
    {
      id: "statement",
      label: "Statement",
      panel: h("article", {}, h("h1", {}, problem.title), factList, markList, statement(problem, actions)),
    },
    { id: "history", label: "History", panel: past, opened: openHistory },
    ...(problem.has_editorial
      ? [{ id: "editorial", label: "Editorial", panel: editorial, opened: openEditorial }]
      : []),
  ]);
  const again =
    session.user.teacher &&
    h("button", { class: "plain roomy", onclick: () => attempt(() => rejudge([problem])) }, "Rejudge…");
  return {
    element: h("section", { class: "card pane reading" }, h("div", { class: "bar" }, list, again), status, panels),
    refresh() {
      fill(factList, facts(problem));
      fill(markList, markLines(problem));
      open(current());
    },
  };
}
