// A list of submissions, the newest first, which fetches more on request.

import { get, withQuery } from "../core/api.js";
import { h, table } from "../core/dom.js";
import { outcome } from "../core/notices.js";

/** @typedef {[heading: string, cell: (submission: Api.Summary) => import("../core/dom.js").Child]} Column */

/** @param {Record<string, unknown>} filter @param {Column[]} columns @param {AbortSignal} signal */
export async function historyTable(filter, columns, signal) {
  const rows = h("tbody");
  const { element: status, attempt } = outcome();
  const more = h("button", { onclick: () => attempt(extend) }, "Show older");
  /** @type {number | null} */
  let before = null;

  async function extend() {
    /** @type {Api.History} */
    const { submissions, next } = await get(withQuery("submissions", { ...filter, before }), signal);
    const added = submissions.map((one) =>
      h(
        "tr",
        {},
        columns.map(([, cell]) => h("td", {}, cell(one))),
      ),
    );
    rows.append(...added);
    if (before) /** @type {HTMLElement | null | undefined} */ (added[0]?.querySelector("a, button"))?.focus();
    before = next;
    more.hidden = !next;
  }

  await extend();
  if (!rows.rows.length) return h("p", { class: "empty" }, "Nothing has been submitted yet.");
  return h(
    "div",
    { class: "stack history" },
    table(
      columns.map(([heading]) => heading),
      rows,
    ),
    status,
    h("div", { class: "row end" }, more),
  );
}
