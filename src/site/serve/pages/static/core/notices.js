// Tells the user things: aloud, in a banner, or in a dialog.

import { byId, fill, h } from "./dom.js";

/** For screen readers. @param {string} text */
export function announce(text) {
  fill(byId("announcer"), h("p", {}, text));
}

/** The server's messages start in lower case, to follow "error:". @param {string} text */
export function sentence(text) {
  return text.replace(/^[a-z]/, (first) => first.toUpperCase()).replace(/[^.?!]$/, "$&.");
}

/** @param {unknown} error */
export function messageOf(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}

/** @param {"good" | "bad" | "warn" | "quiet"} tone @param {...import("./dom.js").Child} content */
export function banner(tone, ...content) {
  return h("p", { class: `banner ${tone}` }, ...content);
}

/** A place for the outcome of what the user asks for, which takes one request at a time. */
export function outcome() {
  const element = h("div", { class: "outcome", role: "status" });
  /** @param {() => Promise<string | void>} action Gives what to say when it has worked. */
  async function attempt(action) {
    if (element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    fill(element);
    const said = await action().then(
      (text) => (text ? banner("good", text) : null),
      (error) => banner("bad", messageOf(error)),
    );
    element.ariaBusy = "false";
    fill(element, said);
    if (said) element.scrollIntoView({ block: "nearest" });
  }
  return { element, attempt };
}

/**
 * @param {string} title @param {Node | string} content @param {string} [action] The button that agrees, if it is a question.
 * @returns {Promise<boolean>}
 */
export function dialog(title, content, action) {
  const buttons = h(
    "form",
    { method: "dialog", class: "row end" },
    h("button", {}, action ? "Cancel" : "Close"),
    action ? h("button", { class: "primary", value: "yes" }, action) : null,
  );
  const element = h("dialog", { "aria-label": title }, h("h2", {}, title), h("div", {}, content), buttons);
  document.body.append(element);
  element.showModal();
  return new Promise((resolve) =>
    element.addEventListener("close", () => {
      element.remove();
      resolve(element.returnValue === "yes");
    }),
  );
}
