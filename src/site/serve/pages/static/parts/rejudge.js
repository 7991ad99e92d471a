// Asks a teacher whether to judge a problem's submissions again, and does so.

import { send } from "../core/api.js";
import { choice, h } from "../core/dom.js";
import { dialog } from "../core/notices.js";
import { count } from "../core/words.js";

/** Gives what to tell the teacher. @param {{id: string, title: string}[]} problems Those to choose from. */
export async function rejudge(problems) {
  const chosen = choice(
    "Problem",
    problems.map(({ id, title }) => [id, title]),
    "",
  );
  const warning = "Every submission to it is judged again, on the problem's files as they are now. Scores may change.";
  if (!(await dialog("Rejudge a problem", h("div", { class: "stack" }, chosen, h("p", {}, warning)), "Rejudge")))
    return "";
  const { queued } = await send("POST", "rejudge", { problem: chosen.value });
  return `${count(queued, "submission")} will be judged again.`;
}
