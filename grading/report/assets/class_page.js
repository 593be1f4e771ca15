// Sorting and filtering. Without it the page still shows everything.
"use strict";

const collator = new Intl.Collator(undefined, {numeric: true, sensitivity: "base"});

/**
 * @param {HTMLTableCellElement} left
 * @param {HTMLTableCellElement} right
 */
function compareCells(left, right) {
  if (left.dataset.value !== undefined) {
    return Number(left.dataset.value) - Number(right.dataset.value);
  }
  return collator.compare(left.textContent ?? "", right.textContent ?? "");
}

/** @param {HTMLTableElement} table */
function makeSortable(table) {
  const headings = Array.from(table.rows[0].cells);
  const body = table.tBodies[0];
  headings.forEach((heading, column) => {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => {
      const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const rows = Array.from(body.rows);
      rows.sort((a, b) => sign * compareCells(a.cells[column], b.cells[column]));
      body.append(...rows);
    });
  });
}

/**
 * Without case or accents, so that "zoe" finds "Zoë".
 * @param {string} text
 */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @param {HTMLTableElement} table */
function makeFilter(table) {
  const filter = /** @type {HTMLElement} */ (document.getElementById("filter"));
  const find = /** @type {HTMLInputElement} */ (document.getElementById("find"));
  const show = /** @type {HTMLSelectElement} */ (document.getElementById("show"));
  const shown = /** @type {HTMLOutputElement} */ (document.getElementById("shown"));
  const students = Array.from(table.tBodies[0].rows, (row) => {
    const text = folded(`${row.cells[0].textContent} ${row.cells[3].textContent}`);
    return {row, text, tags: ["", ...(row.dataset.tags ?? "").split(" ")]};
  });
  const update = () => {
    const words = folded(find.value).split(/\s+/);
    for (const {row, text, tags} of students) {
      row.hidden = !tags.includes(show.value) || !words.every((word) => text.includes(word));
    }
    shown.value = `${students.filter(({row}) => !row.hidden).length} of ${students.length} shown`;
  };
  filter.addEventListener("input", update);
  filter.addEventListener("change", update);
  // Going back to this page restores the fields, and sends no event for them.
  window.addEventListener("pageshow", update);
  filter.hidden = false;
}

document.querySelectorAll("table").forEach(makeSortable);
document.querySelectorAll("table").forEach((table) => table.id === "students" && makeFilter(table));
window.addEventListener("beforeprint", () => {
  document.querySelectorAll("details").forEach((details) => details.open = true);
});
