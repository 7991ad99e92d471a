// The editor's look. Its colours are the page's variables, so it follows the page into the dark.

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const surfaces = EditorView.theme({
  "&": { height: "100%", color: "var(--ink)", background: "var(--card)", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { padding: "10px 0" },
  ".cm-cursor": { borderLeft: "2px solid var(--accent)" },
  ".cm-gutters": { background: "var(--card)", color: "var(--faint)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 10px 0 14px" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "none" },
  "&.cm-focused .cm-activeLine, &.cm-focused .cm-activeLineGutter": { background: "#8090b018" },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": {
    background: "#6488ff45",
  },
  ".cm-selectionMatch, &.cm-focused .cm-matchingBracket": { background: "#8090b040" },
  ".cm-searchMatch": { background: "#e8b33950" },
  ".cm-panels, .cm-tooltip": { background: "var(--well)", color: "var(--ink)", borderColor: "var(--rule)" },
  ".cm-panels-bottom": { borderColor: "var(--rule)" },
  ".cm-button, .cm-textfield": {
    background: "var(--card)",
    color: "inherit",
    border: "1px solid var(--edge)",
    borderRadius: "5px",
    fontSize: "90%",
  },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent)", color: "var(--on-accent)" },
});

const tokens = HighlightStyle.define([
  { tag: [tags.keyword, tags.processingInstruction, tags.meta], color: "var(--keyword)" },
  { tag: [tags.string, tags.character, tags.regexp], color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null, tags.atom, tags.escape], color: "var(--literal)" },
  { tag: [tags.typeName, tags.className, tags.namespace], color: "var(--type)" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.macroName], color: "var(--accent)" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "var(--accent)" },
  { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
]);

export const theme = [surfaces, syntaxHighlighting(tokens)];
