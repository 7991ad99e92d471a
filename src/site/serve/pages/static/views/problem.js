// The problem page: what there is to read on one side, and the editor with its results on the other.

import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { divider } from "../parts/divider.js";
import { MODIFIER } from "../parts/shortcuts.js";
import { codePane } from "../problem/code.js";
import { readingPane } from "../problem/reading.js";
import { resultsPane } from "../problem/results.js";

/** @param {Visit} visit @returns {Promise<View>} */
export async function problemView(visit) {
  const { id, query, signal } = visit;
  const path = `problems/${encodeURIComponent(id)}`;
  /** @type {Api.Problem} */
  const problem = await get(path, signal);
  const code = await codePane(problem, visit);
  const results = resultsPane(problem, visit, code.program, async () => {
    // Solving it may have unlocked the editorial.
    Object.assign(problem, await get(path, signal));
    reading.refresh();
  });
  const reading = readingPane(problem, visit, {
    tryInput: results.tryInput,
    view: results.watch,
    load: async (submission) => code.load(await get(`submissions/${submission}`, signal)),
  });

  code.toolbar.append(
    h(
      "button",
      { id: "run", "aria-keyshortcuts": "Control+Enter", title: `Run (${MODIFIER}+Enter)`, onclick: results.run },
      "Run",
    ),
    h(
      "button",
      {
        id: "submit",
        class: "primary",
        "aria-keyshortcuts": "Control+Shift+Enter",
        title: `Submit (${MODIFIER}+Shift+Enter)`,
        onclick: results.submit,
      },
      "Submit",
    ),
  );
  const [content, work] = [h("div", { class: "workbench" }), h("div", { class: "work" })];
  fill(work, code.element, divider(work, "horizontal", 58), results.element);
  fill(content, reading.element, divider(content, "vertical", 44), work);

  const wanted = Number(query.get("load"));
  const loaded = wanted ? await get(`submissions/${wanted}`, signal) : null;
  /** @type {Api.History} */
  const {
    submissions: [latest],
  } = await get(`submissions?limit=1&problem=${encodeURIComponent(id)}`, signal);

  function shown() {
    if (loaded?.problem === problem.id) code.load(loaded);
    // A reload must not load it again over newer work.
    if (loaded) history.replaceState(null, "", `#/${path}`);
    if (latest && latest.state !== "done") results.watch(latest.id);
  }
  return { title: problem.title, content, shown };
}
