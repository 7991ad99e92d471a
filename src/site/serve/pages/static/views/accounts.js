// Accounts: making them from a roster, resetting a password, and disabling one.

import { get, send, withQuery } from "../core/api.js";
import { field, fill, h, save, table } from "../core/dom.js";
import { dialog, outcome } from "../core/notices.js";
import { byName, count, matcher, number } from "../core/words.js";
import { pager, searchBox } from "../parts/pager.js";

/** In UTF-8, or in UTF-16 with a byte order mark, as for `judge grade`. @param {File} file */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`the file ${file.name} is not text in UTF-8; save it as “CSV UTF-8”`);
  }
}

/** @param {Api.Passwords} made */
function savePasswords({ csv }) {
  save("passwords.csv", new Blob([csv], { type: "text/csv" }));
}

/** @param {Api.Passwords} made */
function passwordSheet(made) {
  const rows = made.passwords.map(({ name, login, password }) =>
    h("tr", {}, h("td", {}, name), h("td", {}, login), h("td", {}, h("code", {}, password))),
  );
  return h(
    "section",
    { class: "stack passwords" },
    h(
      "div",
      { class: "row banner warn" },
      h("span", { class: "grow" }, "These passwords cannot be shown again once you leave this page."),
      h("button", { onclick: () => savePasswords(made) }, "Save as CSV"),
    ),
    table(["Name", "Login", "Password"], h("tbody", {}, rows)),
  );
}

/** @param {(made: Api.Passwords) => Promise<void>} onMade */
function rosterForm(onMade) {
  const { element: status, attempt } = outcome();
  const roster = h("textarea", { rows: 4, required: true, spellcheck: "false", placeholder: "name,email\n…" });
  const file = h("input", { type: "file", accept: ".csv,.tsv,.txt", "aria-label": "Roster file" });
  file.addEventListener("change", () =>
    attempt(async () => {
      if (file.files?.[0]) roster.value = await textOf(file.files[0]);
    }),
  );

  async function create() {
    /** @type {Api.Passwords} */
    const made = await send("POST", "accounts", { roster: roster.value });
    // Saved unasked, since one slip would lose a whole class's passwords.
    if (made.passwords.length) savePasswords(made);
    form.reset();
    await onMade(made);
    const saved = made.passwords.length ? ", and saved the passwords among your downloads" : "";
    return `Made ${count(made.passwords.length, "account")}${saved}.${made.existing ? ` ${number(made.existing)} existed already.` : ""}`;
  }

  const form = h(
    "form",
    { class: "card padded stack" },
    h("h2", {}, "Add students"),
    field(
      "Paste or choose a roster: an export from Canvas or Moodle, or a sheet with columns such as name, email and login.",
      roster,
    ),
    h("div", { class: "row" }, h("div", { class: "grow" }, file), h("button", { class: "primary" }, "Make accounts")),
    status,
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(create);
  });
  return form;
}

/** @param {Visit} visit @returns {Promise<View>} */
export async function accountsView({ session, signal }) {
  /** @type {Api.Account[]} */
  let accounts = [];
  const { element: status, attempt } = outcome();
  const [sheets, rows] = [h("div", { class: "stack" }), h("tbody")];
  const pages = pager("accounts", 50, draw);
  const search = searchBox("Search accounts", () => {
    pages.rewind();
    draw();
  });

  async function load() {
    ({ accounts } = await get("accounts", signal));
    accounts.sort(byName);
    draw();
  }

  /** @param {Api.Passwords} made */
  function showPasswords(made) {
    if (!made.passwords.length) return;
    sheets.prepend(passwordSheet(made));
    sheets.querySelector("button")?.focus();
  }

  /** @param {Api.Account} account */
  async function reset({ login, name }) {
    if (await dialog("Reset a password", `${name} gets a new password, and is signed out everywhere.`, "Reset")) {
      showPasswords(await send("POST", "accounts/reset", { login }));
    }
  }

  /** @param {Api.Account} account */
  function row(account) {
    const { login, name, teacher } = account;
    const role = h("td");
    const toggle = h("button", { class: "link" });
    const label = () => {
      fill(role, account.disabled ? h("span", { class: "badge bad" }, "Disabled") : teacher ? "Teacher" : "Student");
      fill(toggle, account.disabled ? "Enable" : "Disable");
    };
    toggle.addEventListener("click", () =>
      attempt(async () => {
        await send("POST", account.disabled ? "accounts/enable" : "accounts/disable", { login });
        account.disabled = !account.disabled;
        label();
      }),
    );
    label();
    const actions = [
      h("button", { class: "link", onclick: () => attempt(() => reset(account)) }, "Reset password"),
      toggle,
    ];
    return h(
      "tr",
      {},
      h("td", {}, h("a", { class: "quietly", href: withQuery("#/submissions", { student: login }) }, name)),
      h("td", {}, login),
      role,
      h("td", { class: "actions" }, login !== session.user.login && actions),
    );
  }

  function draw() {
    const matches = matcher(search.value);
    const shown = pages.slice(accounts.filter(({ name, login }) => matches(name, login)));
    fill(
      rows,
      shown.length ? shown.map(row) : h("tr", {}, h("td", { colspan: 4, class: "empty" }, "No account matches.")),
    );
  }

  await load();
  const content = h(
    "div",
    { class: "page accounts" },
    h("h1", {}, "Accounts"),
    rosterForm((made) => {
      showPasswords(made);
      return load();
    }),
    sheets,
    h("div", { class: "row filters" }, search),
    status,
    table(["Name", "Login", "Role", h("span", { class: "unseen" }, "Actions")], rows),
    pages.element,
  );
  return { title: "Accounts", content };
}
