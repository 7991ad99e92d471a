// The bar at the top: where to go, the colour scheme, and who is signed in.

import { send } from "../core/api.js";
import { byId, fill, h } from "../core/dom.js";
import { keyOf, recall, remember } from "../core/memory.js";
import { dialog, messageOf } from "../core/notices.js";
import { showShortcuts } from "./shortcuts.js";

const root = document.documentElement;
root.dataset.scheme = recall(keyOf("scheme")) ?? "";

/** Going back to the system's own scheme follows the system again. */
function switchScheme() {
  const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  root.dataset.scheme = root.dataset.scheme === other ? "" : other;
  remember(keyOf("scheme"), root.dataset.scheme);
}

/** @param {Api.Session} session @param {string} section @param {() => void} onSignOut */
export function drawHeader({ accounts, user }, section, onSignOut) {
  /** @param {string} path @param {string} text */
  const link = (path, text) =>
    h("a", { href: `#/${path}`, "aria-current": (path || "problems") === (section || "problems") && "page" }, text);
  const signOut = () =>
    send("DELETE", "session").then(
      () => {
        history.replaceState(null, "", "#/");
        onSignOut();
      },
      (error) => dialog("You are still signed in", messageOf(error)),
    );
  const menu = accounts &&
    user && [
      h("button", { class: "plain who", popovertarget: "account" }, user.name || user.login),
      h(
        "div",
        { id: "account", class: "card", popover: true },
        h("p", { class: "faint" }, `Signed in as ${user.login}`),
        h("a", { class: "button plain", href: "#/password" }, "Change password"),
        h("button", { class: "plain", onclick: signOut }, "Sign out"),
      ),
    ];
  fill(
    byId("header"),
    h("a", { class: "brand", href: "#/" }, h("img", { src: "icon.svg", alt: "", width: 24, height: 24 }), "judge"),
    user &&
      h(
        "nav",
        { "aria-label": "Site" },
        link("", "Problems"),
        link("submissions", "Submissions"),
        user.teacher && link("class", "Class"),
        user.teacher && accounts && link("accounts", "Accounts"),
      ),
    h(
      "div",
      { class: "tools" },
      h("button", { class: "plain roomy", onclick: showShortcuts }, "Shortcuts"),
      h("button", {
        class: "plain scheme",
        "aria-label": "Switch between light and dark",
        title: "Light or dark",
        onclick: switchScheme,
      }),
      menu,
    ),
  );
}
