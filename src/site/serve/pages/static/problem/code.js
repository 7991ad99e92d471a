// The editor, with a draft for each user, problem and language, which is saved at every keystroke.

import { choice, fill, h } from "../core/dom.js";
import { keyOf, recall, remember } from "../core/memory.js";
import { announce } from "../core/notices.js";
import { createEditor } from "../parts/editor.js";
import { MODIFIER, keys } from "../parts/shortcuts.js";

const MOST_DISPLACED = 10;

/** @param {Api.Problem} problem @param {Visit} visit */
export async function codePane({ id, languages }, { session, signal }) {
  const { login } = session.user;
  const choiceKeys = [keyOf(login, "language", id), keyOf(login, "language")];
  const find = (/** @type {string | null} */ wanted) => languages.find((language) => language.id === wanted);
  let language = [...choiceKeys.map(recall), "python"].map(find).find(Boolean) ?? languages[0];
  if (!language) throw new Error("no language can be used for this problem");
  const draftKey = () => keyOf(login, "draft", id, language.id);
  const displacedKey = () => keyOf(login, "displaced", id, language.id);
  /** What resets and loads have replaced, the latest last. @returns {string[]} */
  const displaced = () => JSON.parse(recall(displacedKey()) ?? "[]");
  /** Drafts that the browser would not store last as long as the page does. @type {Map<string, string>} */
  const unsaved = new Map();

  const note = h("span", { class: "note" });
  const back = h("button", { id: "restore", class: "link", onclick: restore }, "Earlier draft");
  const { element: host, editor } = await createEditor(
    { label: "Your code. To leave, press Escape and then Tab.", onChange: keep },
    signal,
  );
  const picker = choice(
    "Language",
    languages.map(({ id, name }) => [id, name]),
    language.id,
    (chosen) => {
      open(find(chosen) ?? language);
      choiceKeys.forEach((key) => remember(key, chosen));
    },
  );

  /** @param {string} text */
  function keep(text) {
    const isSaved = remember(draftKey(), text === language.starter ? null : text);
    remember(choiceKeys[0], language.id);
    if (isSaved) unsaved.delete(language.id);
    else unsaved.set(language.id, text);
    offerDisplaced();
    fill(note, isSaved ? "Draft saved" : h("span", { class: "badge bad" }, "This browser cannot save your draft"));
  }

  /** @param {Api.Language} chosen */
  function open(chosen) {
    language = chosen;
    picker.value = chosen.id;
    const draft = unsaved.get(chosen.id) ?? recall(draftKey());
    editor.open(draft ?? chosen.starter, chosen.id);
    fill(note, draft !== null && "Your draft");
    offerDisplaced();
  }

  function offerDisplaced() {
    back.hidden = displaced().every((text) => text === editor.text);
  }

  /** @param {string[]} texts */
  function setAside(texts) {
    const own = [...new Set(texts)].filter((text) => text !== language.starter);
    remember(displacedKey(), JSON.stringify(own.slice(-MOST_DISPLACED)));
  }

  /** Each press goes one further back, and in the end round again. */
  function restore() {
    const texts = [editor.text, ...displaced().filter((text) => text !== editor.text)];
    const wanted = texts.pop() ?? "";
    replace(wanted, "Brought back");
    setAside(texts);
    offerDisplaced();
  }

  /** @param {string} text @param {string} what */
  function replace(text, what) {
    setAside([...displaced().filter((earlier) => earlier !== editor.text), editor.text]);
    editor.replace(text);
    editor.focus();
    host.scrollIntoView({ block: "nearest" });
    const said = `${what}. ${MODIFIER}+Z undoes it.`;
    fill(note, said);
    announce(said);
  }

  // Otherwise a keystroke in a forgotten tab would overwrite newer work.
  addEventListener(
    "storage",
    ({ key, newValue }) => key === draftKey() && editor.open(newValue ?? language.starter, language.id),
    { signal },
  );
  addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault(), { signal });
  open(language);

  const toolbar = h(
    "div",
    { class: "bar" },
    picker,
    h(
      "button",
      { class: "plain", title: "Go back to the starter code", onclick: () => replace(language.starter, "Reset") },
      "Reset",
    ),
    h("span", { class: "grow" }),
  );
  const footer = h(
    "div",
    { class: "foot" },
    note,
    back,
    h("span", { class: "roomy" }, keys("Esc"), " then ", keys("Tab"), " leaves the editor"),
    h("button", { hidden: true, "aria-keyshortcuts": "e", onclick: () => editor.focus() }),
    h("button", { hidden: true, "aria-keyshortcuts": "Control+s", onclick: () => keep(editor.text) }),
  );
  return {
    element: h("section", { class: "card pane code", "aria-label": "Code" }, toolbar, host, footer),
    toolbar,
    program: () => ({ problem: id, language: language.id, source: editor.text }),
    /** @param {Api.Task} submission */
    load(submission) {
      open(find(submission.language) ?? language);
      replace(submission.source, `Loaded submission ${submission.id}`);
    },
  };
}
