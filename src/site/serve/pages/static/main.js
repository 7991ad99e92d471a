// Starts the site, and shows the view that the address names. Every view is a fragment of the one page.

import { actFor, get, whenSignedOut } from "./core/api.js";
import { byId, h } from "./core/dom.js";
import { keyOf } from "./core/memory.js";
import { dialog, messageOf } from "./core/notices.js";
import { drawHeader } from "./parts/header.js";
import { listenForShortcuts } from "./parts/shortcuts.js";
import { accountsView } from "./views/accounts.js";
import { classView } from "./views/class.js";
import { passwordView } from "./views/password.js";
import { problemView } from "./views/problem.js";
import { problemsView } from "./views/problems.js";
import { signInView } from "./views/sign-in.js";
import { submissionView } from "./views/submission.js";
import { submissionsView } from "./views/submissions.js";

/** @type {Map<string, (visit: Visit) => Promise<View>>} */
const VIEWS = new Map([
  ["", problemsView],
  ["problems/ID", problemView],
  ["submissions", submissionsView],
  ["submissions/ID", submissionView],
  ["class", classView],
  ["accounts", accountsView],
  ["password", passwordView],
]);

const main = byId("view");
let leaving = new AbortController();
const otherTabs = new BroadcastChannel(keyOf("session"));

/** @param {string} title @param {string} message @returns {View} */
function failureView(title, message) {
  const ways = h(
    "p",
    { class: "row" },
    h("a", { class: "button primary", href: "#/" }, "All problems"),
    h("button", { onclick: () => location.reload() }, "Try again"),
  );
  return { title, content: h("div", { class: "page narrow card" }, h("h1", {}, title), h("p", {}, message), ways) };
}

/** @param {AbortSignal} signal @returns {Promise<View>} */
async function currentView(signal) {
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const [section, id] = path.split("/");
  // Asked each time, since another tab may have signed in as somebody else.
  /** @type {Api.Session} */
  const session = await get("session", signal);
  actFor(session.user);
  drawHeader(session, section, changeUser);
  if (!session.user) return signInView(changeUser);
  const view = VIEWS.get(id ? `${section}/ID` : section);
  if (!view) return failureView("No such page", "Nothing lives at this address.");
  const signedIn = { ...session, user: session.user };
  return view({ session: signedIn, id: decodeURIComponent(id ?? ""), query: new URLSearchParams(query), signal });
}

async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  main.ariaBusy = "true";
  const view = await currentView(signal).catch((error) => failureView("This cannot be shown", messageOf(error)));
  if (signal.aborted) return;
  document.title = `${view.title} · judge`;
  main.replaceChildren(view.content);
  main.ariaBusy = "false";
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  view.shown?.();
}

/** No tab may go on showing the work of somebody who has left. */
function changeUser() {
  otherTabs.postMessage(null);
  show();
}

addEventListener("hashchange", show);
otherTabs.addEventListener("message", show);
whenSignedOut(async (wasSending) => {
  await show();
  if (wasSending) dialog("Nothing was sent", "Your session had ended. Sign in as yourself, and try again.");
});
listenForShortcuts();
show();
