// Draws a submission, a run or a search, from the moment it is queued until it is done.

import { h } from "../core/dom.js";
import { banner, sentence } from "../core/notices.js";
import { VERDICTS, badge, count, duration, number, points, size, toneOf } from "../core/words.js";
import { block, blockIfAny, diff, inputBlock, sideBySide } from "./evidence.js";

/** @typedef {"submission" | "samples" | "trial" | "search"} Kind */
/** @typedef {import("./evidence.js").Inputs & {canSearch?: boolean}} Inputs */

const MOST_FAILURES = 10;
const MOST_LARGE_SQUARES = 70;
const AT_WORK = {
  submission: "Judging…",
  samples: "Running the samples…",
  trial: "Running…",
  search: "Looking for a small failing input…",
};

/** A result in a few words. @param {Api.Task} task @param {Kind} kind */
export function headline({ state, verdict, trial, counterexample }, kind) {
  if (state !== "done") return state === "queued" ? "Waiting in the queue…" : AT_WORK[kind];
  if (verdict === "CE" || verdict === "JE") return VERDICTS[verdict];
  if (kind === "search") return counterexample ? "Found a failing input" : "No failing input found";
  if (trial && !trial.valid) return "This input is not valid";
  if (verdict === "AC" && kind !== "submission") return kind === "samples" ? "The samples pass" : "Right on this input";
  return verdict ? VERDICTS[verdict] : "Finished";
}

/** @param {Api.Task} task @param {Kind} kind */
function figures(task, kind) {
  const { cases = [], case_count = 0, state } = task;
  const passed = cases.filter(({ verdict }) => verdict === "AC").length;
  const most = (/** @type {"cpu_ms" | "memory_kib"} */ name) =>
    cases.reduce((top, one) => Math.max(top, one[name] ?? 0), 0);
  // A hidden case's figures are withheld, and the samples' alone would mislead.
  const isMeasured = state === "done" && cases.length > 0 && cases.every((one) => one.memory_kib);
  return [
    cases.length > 0 && `${number(passed)} of ${count(Math.max(case_count, cases.length), "case")} passed`,
    state === "done" && cases.length > 0 && case_count > cases.length && `${number(case_count - cases.length)} not run`,
    kind === "submission" && task.score != null && `${points(task)} points`,
    isMeasured && duration(most("cpu_ms")),
    isMeasured && size(most("memory_kib")),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** A square for each case. @param {Api.Task} task */
function squares({ cases = [], case_count = 0, state, verdict }) {
  if (!cases.length && (verdict || !case_count)) return null;
  const judged = cases.map(({ name, verdict, cpu_ms }) => {
    const label = `${name}: ${VERDICTS[verdict]}${cpu_ms ? `, ${duration(cpu_ms)}` : ""}`;
    return h("li", { class: toneOf(verdict), title: label, "aria-label": label }, verdict === "AC" ? "✓" : "✕");
  });
  const total = state === "done" ? cases.length : case_count;
  const waiting = Array.from({ length: total - cases.length }, () =>
    h("li", { class: "quiet", "aria-hidden": "true" }),
  );
  return h(
    "ol",
    { class: total > MOST_LARGE_SQUARES ? "cases many" : "cases", "aria-label": "Cases" },
    judged,
    waiting,
  );
}

/** @param {Api.Task} task */
function groups({ groups }) {
  if (!groups?.length) return null;
  return h(
    "ul",
    { class: "groups", "aria-label": "Groups" },
    groups.map((group) => {
      const tone = group.score >= group.max_score ? "good" : group.score > 0 ? "warn" : "quiet";
      return h(
        "li",
        { class: `badge ${tone}` },
        `${group.name}: ${points(group)}`,
        group.blocked_by && ` (needs ${group.blocked_by})`,
      );
    }),
  );
}

/** @param {Api.Case} failed @param {boolean} open @param {Inputs} inputs */
function failure(failed, open, inputs) {
  return h(
    "details",
    { class: "failure", open },
    h(
      "summary",
      {},
      badge(failed),
      " ",
      h("strong", {}, failed.name),
      failed.title && ` ${failed.title}`,
      " ",
      h("span", { class: "faint" }, failed.message),
    ),
    blockIfAny("Command", failed.command),
    Object.entries(failed.files ?? {}).map(([name, text]) => block(`${name} at the start`, text)),
    sideBySide(
      failed.dialogue
        ? block("Dialogue (what was typed is in ‹ ›)", failed.dialogue)
        : Boolean(failed.input || !failed.command) && inputBlock(failed.input ?? "", inputs),
      diff(failed.difference),
    ),
    blockIfAny("Conversation", failed.transcript),
    blockIfAny("Printed", failed.stdout),
    blockIfAny("Standard error", failed.stderr),
  );
}

/** @param {Api.Task} task @param {Inputs} inputs */
function failures({ cases = [], message }, inputs) {
  const failed = cases.filter(({ verdict }) => verdict !== "AC");
  const shown = failed.filter(({ input }) => input !== undefined).slice(0, MOST_FAILURES);
  if (shown.length) return shown.map((one, index) => failure(one, index === 0, inputs));
  if (!failed.length) return [blockIfAny("Message", message)];
  const hint = inputs.canSearch && " A search may find a small input that fails too.";
  return [banner("quiet", "It first fails on ", h("strong", {}, failed[0].name), ", a hidden case.", hint)];
}

/** @param {Api.Task} task @param {Inputs} inputs */
function findings(task, inputs) {
  const { verdict, message, trial, counterexample } = task;
  const said = message ? h("p", { class: "message" }, message) : null;
  if (verdict === "CE") return [block("The compiler says", message)];
  if (verdict === "JE") return [banner("warn", "This is no fault of the program's."), said];
  if (trial && !trial.valid) return [banner("warn", sentence(message))];
  if (trial) {
    const expected = trial.expected == null ? null : block("Reference", trial.expected);
    const input = inputBlock(trial.input, { parameters: inputs.parameters });
    return [
      said,
      sideBySide(input, block("Your output", trial.output), expected),
      diff(trial.difference),
      blockIfAny("Standard error", trial.stderr),
    ];
  }
  if (counterexample) {
    const { input, expected, actual, difference } = counterexample;
    const outputs = diff(difference) ?? sideBySide(block("Your output", actual), block("Reference", expected));
    return [said, sideBySide(inputBlock(input, inputs), outputs)];
  }
  return counterexample === null ? [said] : failures(task, inputs);
}

/** @param {Api.Task} task @param {Kind} kind @param {Inputs} inputs */
export function result(task, kind, inputs) {
  const isDone = task.state === "done";
  const title = h("h2", { class: `verdict ${toneOf(task.verdict)}` }, headline(task, kind));
  // The spinner is made anew at each change, and must not jump.
  title.style.setProperty("--elapsed", `${performance.now()}ms`);
  const hasCases = kind === "submission" || kind === "samples";
  return h(
    "div",
    { class: "result", "data-state": task.state, "data-verdict": task.verdict },
    h("div", { class: "row" }, title, h("span", { class: "faint grow" }, hasCases && figures(task, kind))),
    hasCases && squares(task),
    isDone && kind === "submission" && groups(task),
    isDone && findings(task, inputs),
  );
}
