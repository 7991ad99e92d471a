// Filters and sorts the grid, and opens the failure that a link leads to. The page can be read without it.
"use strict";

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** So that "jose" finds "José". @param {string} text */
const loosely = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

const [search, attention] = /** @type {HTMLInputElement[]} */ (all("#search, #attention"));
const batch = Number(all("#grid")[0]?.dataset.batch);

/** The grid's rows, and the failures: each shows so many of those that pass the filter. */
const lists = ["#grid tbody tr", ".failure"].map((selector, index) => ({
  items: all(selector).map((element) => ({ element, name: loosely(element.dataset.name ?? "") })),
  limit: batch,
  more: all(".more")[index],
}));
const [grid] = lists;

function filter() {
  const wanted = loosely(search.value.trim());
  for (const list of lists.filter(({ more }) => more)) {
    let matches = 0;
    for (const { element, name } of list.items) {
      const fits = name.includes(wanted) && !(attention.checked && "fine" in element.dataset);
      element.hidden = !fits || ++matches > list.limit;
    }
    list.more.hidden = matches <= list.limit;
    list.more.textContent = `Show more (${matches - list.limit} left)`;
    if (list === grid) all("#count")[0].textContent = `${matches} of ${list.items.length}`;
  }
}

/** @param {HTMLElement} heading @param {number} column */
function sort(heading, column) {
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  all("#grid [aria-sort]").forEach((other) => (other.ariaSort = null));
  heading.ariaSort = direction > 0 ? "ascending" : "descending";
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const keyed = grid.items.map((item) => {
    const cell = /** @type {HTMLElement} */ (item.element.children[column]);
    return { item, rank: Number(cell.dataset.rank ?? 0), text: cell.textContent ?? "" };
  });
  keyed.sort((one, other) => direction * (one.rank - other.rank || compare(one.text, other.text)));
  // Moving rows one by one within a table costs time for each row that it has.
  const [body] = all("#grid tbody");
  body.replaceChildren();
  grid.items = keyed.map(({ item }) => item);
  filter();
  body.append(...grid.items.map(({ element }) => element));
}

/** @param {string} hash */
function reveal(hash) {
  const failure = document.getElementById(hash.slice(1));
  if (!(failure instanceof HTMLDetailsElement)) return;
  failure.hidden = false;
  failure.open = true;
  failure.querySelector("summary")?.focus({ preventScroll: true });
  failure.scrollIntoView();
}

if (grid.items.length > 0) {
  const [filters] = all("#filters");
  filters.hidden = false;
  filters.addEventListener("input", filter);
  filter();
  for (const list of lists) {
    list.more?.addEventListener("click", () => {
      list.limit *= 2;
      filter();
    });
  }
  all("#grid thead th").forEach((heading, column) => heading.addEventListener("click", () => sort(heading, column)));
}
addEventListener("hashchange", () => reveal(location.hash));
// A second click on the same link changes no hash.
addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement && target.hash === location.hash) setTimeout(reveal, 0, target.hash);
});
reveal(location.hash);
