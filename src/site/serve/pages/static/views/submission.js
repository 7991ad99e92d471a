// One submission: its result, live, and its source.

import { get, withQuery } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { follow } from "../core/live.js";
import { announce, banner, messageOf } from "../core/notices.js";
import { moment, problemAddress } from "../core/words.js";
import { createEditor } from "../parts/editor.js";
import { headline, result } from "../parts/result.js";

/** @param {Visit} visit @returns {Promise<View>} */
export async function submissionView({ session, id, signal }) {
  const path = `submissions/${encodeURIComponent(id)}`;
  /** @type {Api.Task} */
  const submission = await get(path, signal);
  // A submission outlives its problem.
  /** @type {Api.Problem | null} */
  const problem = await get(`problems/${encodeURIComponent(submission.problem)}`, signal).catch(() => null);
  const { element: source, editor } = await createEditor({ label: "Source", readOnly: true }, signal);
  editor.open(submission.source, submission.language);

  const verdict = h("section", { class: "card padded" });
  const draw = (/** @type {Api.Task} */ task) =>
    fill(verdict, result(task, "submission", { parameters: problem?.parameters }));
  draw(submission);
  if (submission.state !== "done") {
    follow(path, draw, signal).then(
      (task) => announce(headline(task, "submission")),
      (error) => verdict.append(banner("bad", messageOf(error))),
    );
  }

  const { student, name, submitted } = submission;
  const language = problem?.languages.find(({ id }) => id === submission.language)?.name ?? submission.language;
  const author = student !== session.user.login && [
    h("a", { href: withQuery("#/submissions", { student }) }, name || student),
    " · ",
  ];
  const title = `Submission ${submission.id}`;
  const content = h(
    "div",
    { class: "page" },
    h(
      "div",
      { class: "row" },
      h(
        "div",
        { class: "grow" },
        h("h1", {}, problem?.title ?? submission.problem),
        h("p", { class: "faint" }, `${title} · `, author, `${language} · `, moment(submitted)),
      ),
      problem &&
        h(
          "a",
          { class: "button", href: withQuery(problemAddress(problem.id), { load: submission.id }) },
          "Open in the editor",
        ),
    ),
    verdict,
    h("section", { class: "card source" }, source),
  );
  return { title, content };
}
