// The list of students, and the choice among them.

import {mask, nameOf} from "./names.js";
import {groupId, listed, openStudent, share, stateOf, stayInList} from "./navigation.js";
import {chosenChecks, state, titleOf, unsent} from "./state.js";
import {bound, countOf, element, leaveField, m, memo, number, select, span} from "./view.js";

export const stateWords = {
  unmarked: "to mark", marked: "marked", look_again: "look again", conflict: "conflict",
  incomplete: "marks missing",
};

/** @param {import("./api.js").Row} row */
function rowView(row) {
  const standing = stateOf(row);
  const scores = chosenChecks().flatMap(({id}) => row.scores[id] ?? []);
  const score = scores.length > 0 ? number(scores.reduce((sum, one) => sum + one)) : "";
  const remark = {...stateWords, unmarked: "", marked: score}[standing];
  const isUnsaved = row.key in state.drafts || unsent().some(({edit}) => edit.key === row.key);
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    openStudent(row.key);
  };
  return m("li", {key: row.key}, m("a",
    {
      "href": `#${row.key}`, "className": scores.length > 0 ? standing : "", onclick,
      "title": stateWords[standing], "tabIndex": -1, "aria-current": String(row.key === state.key),
    },
    span("name", nameOf(row)), span("quiet", isUnsaved ? "unsaved" : remark)));
}

const rowsView = memo(() => [listed(), state.drafts], () => m("ol#rows", listed().map(rowView)));

export const progressView = memo(() => [share(), state.item, state.outbox], () => {
  const open = share().filter((row) => chosenChecks().some(({id}) => row.states[id]));
  const marked = open.filter((row) => stateOf(row) === "marked").length;
  const marks = state.class.checks.length > 0;
  const all = (marks ? open : share()).length;
  return m("span.heading",
    m("progress[aria-labelledby=progress-text]", {max: all || 1, value: marked, hidden: !marks}),
    m("span#progress-text.quiet",
      marks ? `${marked} of ${all} marked` : countOf(all, "submission")));
});

/** @param {"show" | "item" | "part" | "parts"} name @returns {(value: string) => void} */
export const choose = (name) => (value) => {
  state[name] = value;
  stayInList();
  // After the mouse has chosen, the keys are for the code again.
  if (element(`select#${name}:hover`)) {
    leaveField();
  }
};

const showView = memo(() => [state.class, state.show, state.hidesNames, state.key], () =>
  select("#show[aria-label=Whom to list]", state.show, choose("show"), [
    ["all", "Everyone"],
    ["unfinished", "Not finished"],
    ["doubtful", "Conflicts and second looks"],
    ...state.class.groups.map((group) =>
      [groupId(group), `${group.keys.length} × ${mask(group.heading)}`]),
  ]));

/** @param {KeyboardEvent} event */
function openFound({key}) {
  const [found] = listed();
  if (key === "Enter" && found) {
    state.search = "";
    openStudent(found.key);
    leaveField();
  }
}

export function toggleNames() {
  state.hidesNames = !state.hidesNames;
}

export function classView() {
  const {checks} = state.class;
  const find = bound(state.search, (text) => (state.search = text));
  return m("nav#class[aria-label=The class]",
    m(".options",
      m("input#search[type=search][aria-label=Find a student]",
        {placeholder: "Find a student  ( / )", ...find, onkeydown: openFound}),
      showView(),
      checks.length > 1
        ? select("#item[aria-label=Which part of the rubric to mark]", state.item, choose("item"),
          [["", "The whole rubric"], ...checks.map((one) => [one.id, `Only: ${titleOf(one)}`])])
        : "",
      m("span", "Share ",
        m("input#part[type=number][min=1][aria-label=Which share]",
          bound(state.part, choose("part"))),
        " of ",
        m("input#parts[type=number][min=1][aria-label=How many shares]",
          bound(state.parts, choose("parts")))),
      m("label",
        m("input#anonymous[type=checkbox]", {checked: state.hidesNames, onclick: toggleNames}),
        " Hide names")),
    rowsView());
}
