// The pieces that explain a result: inputs, outputs, and the difference between two outputs.

import { h } from "../core/dom.js";

const SIDES = { expected: ["good", "expected"], output: ["bad", "yours"], both: ["quiet", ""] };

/** Control characters are drawn as their pictures, such as ␀. @param {string} text */
function visible(text) {
  const picture = (/** @type {string} */ control) =>
    control < " " ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : "�";
  return text.replace(/\r?\n$/, "").replace(/(?![\t\n]|\r\n)\p{Cc}/gu, picture);
}

/** @param {string} caption @param {HTMLElement} content @param {import("../core/dom.js").Child} [action] */
function figure(caption, content, action) {
  return h("figure", {}, h("figcaption", {}, h("span", {}, caption), action), content);
}

/** @param {string} caption @param {string} text */
export function block(caption, text) {
  return figure(caption, h("pre", {}, text ? visible(text) : h("span", { class: "faint" }, "nothing")));
}

/** @param {string} caption @param {string | null | undefined} text */
export function blockIfAny(caption, text) {
  return text ? block(caption, text) : null;
}

/** @typedef {{parameters?: string[], tryInput?: (input: string) => void}} Inputs */

/** A function's arguments are shown with their names. @param {string} text @param {Inputs} inputs */
export function inputBlock(text, { parameters = [], tryInput }) {
  const lines = visible(text).split("\n");
  const named = lines.flatMap((line, index) => [
    index > 0 && "\n",
    h("span", { class: "parameter" }, `${parameters[index]} = `),
    line,
  ]);
  const action = tryInput && h("button", { class: "link", onclick: () => tryInput(text) }, "Use as own input");
  return figure("Input", h("pre", {}, lines.length === parameters.length ? named : visible(text)), action);
}

/** @param {Api.Row} row */
function diffRow({ side, line, before, after }) {
  const [tone, label] = SIDES[side];
  const [, differing, rest] = /^(\s+|[^\s,\]]+|.?)(.*)$/su.exec(after ?? "") ?? [];
  return h(
    "tr",
    { class: tone },
    h("th", { scope: "row" }, label),
    h("td", {}, line),
    h("td", {}, before, differing ? h("mark", {}, differing) : null, rest),
  );
}

/** @param {Api.Difference | null | undefined} difference */
export function diff(difference) {
  if (!difference?.rows.length) return null;
  return figure("Difference", h("table", { class: "diff" }, h("tbody", {}, difference.rows.map(diffRow))));
}

/** @param {...import("../core/dom.js").Child} figures */
export function sideBySide(...figures) {
  return h("div", { class: "side-by-side" }, ...figures);
}
