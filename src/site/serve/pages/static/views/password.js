// Changing one's own password.

import { send } from "../core/api.js";
import { field, h } from "../core/dom.js";
import { outcome } from "../core/notices.js";

/** @param {Visit} visit @returns {Promise<View>} */
export async function passwordView({ session }) {
  const current = h("input", { name: "current", type: "password", required: true, autocomplete: "current-password" });
  const [fresh, again] = ["new", "again"].map((name) =>
    h("input", { name, type: "password", required: true, minlength: 10, autocomplete: "new-password" }),
  );
  const { element: status, attempt } = outcome();

  async function change() {
    if (fresh.value !== again.value) throw new Error("the two new passwords differ");
    await send("POST", "password", { current: current.value, new: fresh.value });
    content.reset();
    return "Your password is changed, and you are signed out everywhere else.";
  }

  const content = h(
    "form",
    { class: "page narrow card" },
    h("h1", {}, "Change password"),
    // Tells a password manager which entry to update.
    h("input", { hidden: true, autocomplete: "username", value: session.user.login }),
    field("Current password", current),
    field("New password, of 10 characters or more", fresh),
    field("New password again", again),
    status,
    h("button", { class: "primary" }, "Change password"),
  );
  content.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(change);
  });
  return { title: "Change password", content, shown: () => current.focus() };
}
