// The list of students, and which of them this marker has taken on.

import {byId, countOf, field, make, number, setOptions, span} from "./dom.js";
import {nameOf, namesAreHidden} from "./names.js";
import {announce, chosenChecks, on, openWork, run, say, session, titleOf} from "./session.js";

/** @typedef {import("./api.js").Row} Row */

export const stateWords = {
  unmarked: "to mark", marked: "marked", look_again: "look again", conflict: "conflict",
};

/**
 * The state that most needs a marker.
 * @param {Row} row
 */
function stateOf(row) {
  const states = chosenChecks().map(({id}) => row.states[id]);
  const urgent = /** @type {const} */ (["conflict", "look_again", "unmarked"]);
  return urgent.find((state) => states.includes(state)) ?? "marked";
}

/** Shares are runs in the order of the keys, so that a late submission moves few students. */
function share() {
  const {rows} = session.class;
  const parts = Math.max(1, Math.floor(field("parts").valueAsNumber) || 1);
  const part = Math.min(parts, Math.max(1, Math.floor(field("part").valueAsNumber) || 1));
  const shuffled = [...rows].sort((one, other) => (one.key < other.key ? -1 : 1));
  const own = new Set(shuffled.filter((_, at) =>
    Math.floor(at * parts / rows.length) === part - 1));
  return (namesAreHidden() ? shuffled : rows).filter((row) => own.has(row));
}

function listed() {
  const show = field("show").value;
  const wanted = field("search").value.trim().toLowerCase();
  const group = new Set(session.class.groups[Number.parseInt(show)]?.keys);
  /** @param {Row} row */
  const ids = (row) => (namesAreHidden() ? "" : row.people.map(({id}) => id).join(" "));
  return share().filter((row) => `${nameOf(row)} ${ids(row)}`.toLowerCase().includes(wanted) &&
    (show === "all" || group.has(row.key) || show.split(" ").includes(stateOf(row)) ||
      row.key === session.work.key && group.size === 0));
}

/** @type {Map<string, {item: HTMLElement, look: string}>} */
const items = new Map();

/**
 * A class may have thousands, so an item is made again only if it has changed.
 * @param {Row} row
 */
function itemOf(row) {
  const state = stateOf(row);
  const scores = chosenChecks().flatMap(({id}) => row.scores[id] ?? []);
  const score = scores.length > 0 ? number(scores.reduce((sum, one) => sum + one)) : "";
  const remark =
    {unmarked: "", marked: score, look_again: "look again", conflict: "conflict"}[state];
  const isOpen = row.key === session.work.key;
  const look = JSON.stringify([nameOf(row), state, remark, isOpen]);
  const old = items.get(row.key);
  if (old?.look === look) {
    return old.item;
  }
  const link = make("a", {href: `#${row.key}`, className: scores.length > 0 ? state : "",
    title: stateWords[state], tabIndex: -1}, span("name", nameOf(row)), span("quiet", remark));
  link.setAttribute("aria-current", String(isOpen));
  const item = make("li", {}, link);
  old?.item.replaceWith(item);
  items.set(row.key, {item, look});
  return item;
}

function draw() {
  const list = byId("rows");
  const wanted = listed().map(itemOf);
  const present = [...list.children];
  if (wanted.length !== present.length || wanted.some((item, at) => item !== present[at])) {
    list.replaceChildren(...wanted);
  }
  const own = share();
  const marked = own.filter((row) => stateOf(row) === "marked").length;
  const marks = session.class.checks.length > 0;
  Object.assign(byId("progress"), {max: Math.max(own.length, 1), value: marked, hidden: !marks});
  byId("progress-text").textContent =
    marks ? `${marked} of ${own.length} marked` : countOf(own.length, "submission");
}

function drawOptions() {
  const {title, checks, groups} = session.class;
  byId("title").textContent = title;
  document.title = `Marking ${title}`;
  /** @param {string} value @param {string} words @returns {[string, string]} */
  const option = (value, words) => [value, words];
  setOptions("show", [
    option("all", "Everyone"),
    option("unmarked look_again conflict", "Not finished"),
    option("look_again conflict", "Conflicts and second looks"),
    ...groups.map(({heading, keys}, at) => option(String(at), `${keys.length} × ${heading}`))]);
  setOptions("item", [option("", "The whole rubric"),
    ...checks.map((check) => option(check.id, `Only: ${titleOf(check)}`))]);
  field("item").hidden = checks.length < 2;
}

/** @param {1 | -1} step */
export async function openNeighbour(step) {
  const rows = listed();
  const row = rows[rows.findIndex(({key}) => key === session.work.key) + step];
  await (row ? openWork(row.key) : say(step > 0 ? "This is the last" : "This is the first"));
}

/** Goes round to the start. Returns whether there was one. */
export async function openNextUnmarked() {
  const rows = listed();
  const at = rows.findIndex(({key}) => key === session.work.key);
  const row = [...rows.slice(at + 1), ...rows.slice(0, Math.max(at, 0))]
    .find((one) => stateOf(one) !== "marked");
  await (row ? openWork(row.key) : say("Nobody else in this list is left to mark"));
  return Boolean(row);
}

/** The student in the address, or else the first to mark. */
export async function openFirst() {
  const named = session.class.rows.find(({key}) => `#${key}` === location.hash);
  const row = named ?? listed().find((one) => stateOf(one) !== "marked") ?? listed()[0];
  await (row && openWork(row.key));
}

/** Leaves a student who is no longer in the list. */
async function stayInList() {
  const rows = listed();
  if (rows.length > 0 && !rows.some(({key}) => key === session.work.key)) {
    await openWork((rows.find((row) => stateOf(row) !== "marked") ?? rows[0]).key);
  }
}

export function setUpClassList() {
  field("anonymous").checked = localStorage.getItem("anonymous") === "true";
  for (const id of ["part", "parts"]) {
    field(id).value = sessionStorage.getItem(id) ?? "1";
  }
  on("class", () => {
    drawOptions();
    draw();
  });
  on("marks", draw);
  on("work", () => requestAnimationFrame(() =>
    items.get(session.work.key)?.item.scrollIntoView({block: "nearest"})));
  for (const id of ["show", "item", "part", "parts"]) {
    field(id).addEventListener("change", () => {
      sessionStorage.setItem(id, field(id).value);
      announce("marks");
      run(stayInList);
      if (field(id).tagName === "SELECT" && field(id).matches(":hover")) {
        byId("files").focus();
      }
    });
  }
  field("anonymous").addEventListener("change", () => {
    localStorage.setItem("anonymous", String(namesAreHidden()));
    announce("work", "marks");
  });
  field("search").addEventListener("input", draw);
  field("search").addEventListener("keydown", ({key}) => {
    const [found] = listed();
    if (key === "Enter" && found) {
      field("search").value = "";
      byId("files").focus();
      run(() => openWork(found.key).then(draw));
    }
  });
  addEventListener("hashchange", () => run(openFirst));
}
