export * from "../../../../../editor/editor.js";
