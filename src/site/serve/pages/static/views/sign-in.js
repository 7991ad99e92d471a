// The form that stands in for every view until somebody signs in.

import { send } from "../core/api.js";
import { field, h } from "../core/dom.js";
import { outcome } from "../core/notices.js";

/** @param {() => void} onSignedIn @returns {View} */
export function signInView(onSignedIn) {
  const login = h("input", {
    name: "login",
    required: true,
    autocomplete: "username",
    autocapitalize: "none",
    spellcheck: "false",
  });
  const password = h("input", { name: "password", type: "password", required: true, autocomplete: "current-password" });
  const { element: status, attempt } = outcome();

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    password.select();
    attempt(() => send("POST", "session", { login: login.value.trim(), password: password.value }).then(onSignedIn));
  }

  const content = h(
    "form",
    { class: "page narrow card", onsubmit },
    h("h1", {}, "Sign in"),
    field("Login", login),
    field("Password", password),
    status,
    h("button", { class: "primary" }, "Sign in"),
    h("p", { class: "faint" }, "Your teacher gives you a login, and can reset a lost password."),
  );
  return { title: "Sign in", content, shown: () => login.focus() };
}
