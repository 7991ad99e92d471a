// The editor's bundle is large, so it loads beside the rest of the site and holds up only the views that need it.

import { h } from "../core/dom.js";

const bundle = import("../editor.bundle.js").catch(() => null);

/** @param {import("../editor.bundle.js").Options} options @param {AbortSignal} signal */
export async function createEditor(options, signal) {
  const loaded = await bundle;
  if (!loaded) throw new Error("the editor did not load; reload the page");
  signal.throwIfAborted();
  const element = h("div", { class: "editor" });
  const editor = new loaded.Editor(element, options);
  signal.addEventListener("abort", () => editor.destroy());
  return { element, editor };
}
