// The code editor, as the site sees it. `npm run build` bundles it with CodeMirror.

import {
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  acceptCompletion,
  completeAnyWord,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore, isolateHistory } from "@codemirror/commands";
import { bracketMatching, getIndentUnit, indentOnInput, indentUnit } from "@codemirror/language";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, Prec } from "@codemirror/state";
import * as view from "@codemirror/view";

import { syntaxOf } from "./languages.js";
import { theme } from "./theme.js";

const WAY_OUT_MS = 10_000;

/**
 * @typedef {object} Options
 * @property {string} label What a screen reader calls it.
 * @property {boolean} [readOnly]
 * @property {(text: string) => void} [onChange]
 */

/** Tab moves to the next stop, or indents what is selected. @type {view.Command} */
function tab(editor) {
  const { state } = editor;
  if (state.readOnly || state.selection.ranges.some((range) => !range.empty)) return indentMore(editor);
  const { head } = state.selection.main;
  const unit = getIndentUnit(state);
  editor.dispatch(state.replaceSelection(" ".repeat(unit - ((head - state.doc.lineAt(head).from) % unit))));
  return true;
}

/**
 * Left to itself, Chromium types over highlighted code by adding inline styles, which the security policy refuses.
 * @param {InputEvent} event @param {view.EditorView} editor
 */
function typeOverSelection({ inputType, data, cancelable }, editor) {
  const { from, to } = editor.state.selection.main;
  if (inputType !== "insertText" || !data || !cancelable || from === to) return false;
  const typed = () =>
    editor.state.update(editor.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  const handlers = editor.state.facet(view.EditorView.inputHandler);
  if (!handlers.some((handler) => handler(editor, from, to, data, typed))) editor.dispatch(typed());
  return true;
}

/** After Escape, Tab moves the focus. CodeMirror's own rule is hurried, and fails when Escape also drops a selection. */
const wayOut = [
  Prec.highest(view.keymap.of([{ key: "Escape", run: (editor) => (editor.setTabFocusMode(WAY_OUT_MS), false) }])),
  Prec.lowest(view.keymap.of([{ key: "Escape", run: () => true }])),
];

const basics = [
  view.lineNumbers(),
  view.highlightSpecialChars(),
  view.drawSelection(),
  highlightSelectionMatches(),
  bracketMatching(),
  EditorState.allowMultipleSelections.of(true),
  indentUnit.of("    "),
  theme,
  // Mod-Enter is left to the page.
  view.keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...searchKeymap]),
  wayOut,
];

const editing = [
  history(),
  indentOnInput(),
  closeBrackets(),
  view.EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
  view.highlightActiveLine(),
  view.highlightActiveLineGutter(),
  // Enter must make a new line, never take a suggestion that nobody asked for.
  autocompletion({ activateOnTyping: false }),
  EditorState.languageData.of(() => [{ autocomplete: completeAnyWord }]),
  Prec.high(view.keymap.of([...closeBracketsKeymap, ...historyKeymap])),
  view.keymap.of([{ key: "Tab", run: (editor) => acceptCompletion(editor) || tab(editor), shift: indentLess }]),
];

export class Editor {
  #view;
  #extensions;

  /** @param {HTMLElement} host @param {Options} options */
  constructor(host, { label, readOnly = false, onChange }) {
    this.#extensions = [
      basics,
      readOnly ? EditorState.readOnly.of(true) : editing,
      view.EditorView.contentAttributes.of({ "aria-label": label }),
      view.EditorView.updateListener.of((update) => update.docChanged && onChange?.(this.text)),
    ];
    // In a shadow root CodeMirror's styles are a constructed sheet, which a strict Content-Security-Policy allows.
    this.#view = new view.EditorView({ parent: host.attachShadow({ mode: "open" }) });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** Starts afresh, with nothing to undo. @param {string} text @param {string} language */
  open(text, language) {
    this.#view.setState(EditorState.create({ doc: text, extensions: [this.#extensions, syntaxOf(language)] }));
  }

  /** An edit that can be undone. @param {string} text */
  replace(text) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert: text };
    this.#view.dispatch({
      changes,
      selection: { anchor: 0 },
      scrollIntoView: true,
      annotations: isolateHistory.of("full"),
    });
  }

  focus() {
    this.#view.focus();
  }

  destroy() {
    this.#view.destroy();
  }
}
