// The whole page, as a function of the state.

import {classView, progressView} from "./class_list.js";
import {workView} from "./code_view.js";
import {finishAndGoOn, undo} from "./commands.js";
import {keysView} from "./keys.js";
import {mask, nameOf} from "./names.js";
import {openNextUnmarked} from "./navigation.js";
import {sideView} from "./side_view.js";
import {rowOf, state, unsent} from "./state.js";
import {bound, button, countOf, m} from "./view.js";

const headerView = () => m("header",
  m("h1#title", state.class.title || "Marking"), progressView(),
  m("span#status[role=status]", unsent().length > 0 ? "Saving…" : state.status),
  button(["Undo ", m("kbd", "u")], undo, "#undo[title=Undo your last action]"),
  button(state.marker, () => Object.assign(state, {dialog: "welcome", typedName: state.marker}),
    "#marker[title=Change your name]"),
  button(["Keys ", m("kbd", "?")], () => (state.dialog = "keys"), "#help[aria-label=Keys]"));

function troubleView() {
  const waiting = unsent().length;
  const sentences = [
    state.serverTrouble && state.serverTrouble +
      (waiting > 0 ? ` ${countOf(waiting, "change")} not saved yet: keep this tab open.` : ""),
    state.key && !rowOf(state.key) ? "This submission is no longer in the class." : "",
    state.complaint,
  ].filter(Boolean);
  const refusals = state.refusals.map((refusal) => {
    const row = rowOf(refusal.key);
    const words = refusal.words && ` (“${mask(refusal.words)}”)`;
    return m("p", `Not saved${row ? ` for ${nameOf(row)}` : ""}${words}: ${refusal.why}. `,
      button("Dismiss", () => (state.refusals = state.refusals.filter((one) => one !== refusal))));
  });
  return m("#trouble[role=alert]", {hidden: sentences.length + refusals.length === 0},
    sentences.map((sentence) => m("p", sentence)), refusals);
}

/** @param {"class" | "code" | "marks"} pane */
function showPane(pane) {
  state.pane = pane;
  state.editor = pane === "code" ? state.editor : undefined;
}

const footerView = () => m("footer",
  m("span#panes", /** @type {const} */ (["class", "code", "marks"]).map((pane) =>
    button(pane[0].toUpperCase() + pane.slice(1), () => showPane(pane), `[data-pane=${pane}]`))),
  button(["Skip ", m("kbd", "n")], openNextUnmarked,
    "#skip[title=Go to the next student who is not marked]"),
  button(["Done, next ", m("kbd", "d")], finishAndGoOn, "#done.primary"));

/** @param {Event} event */
function closeDialog(event) {
  event.preventDefault();
  if (state.dialog === "welcome" && event.type === "submit") {
    state.marker = state.typedName.trim();
    localStorage.setItem("marker", state.marker);
  }
  state.dialog = state.marker ? "" : "welcome";
}

const welcomeView = () => [
  m("h2", "Who is marking?"),
  m("p.quiet", "Your name is kept with each mark, for the course's staff. Students do not see it."),
  m("p",
    m("input#name[required][maxlength=80][aria-label=Your name]",
      {pattern: ".*\\S.*", ...bound(state.typedName, (name) => (state.typedName = name))}),
    " ", m("button.primary", "Start")),
];

const helpView = () => [
  m("h2", "Keys"), keysView(),
  m("p.quiet", "In a comment: ", m("kbd", "Enter"), " saves, ", m("kbd", "Shift"), " ",
    m("kbd", "Enter"), " starts a line, and ", m("kbd", "↓"),
    " picks a deduction or an earlier comment that fits what you typed."),
  m("button.primary", "Close"),
];

export const pageView = () => [
  headerView(), troubleView(), classView(), workView(), sideView(), footerView(),
  m("dialog", {id: state.dialog, oncancel: closeDialog}, state.dialog &&
    m("form", {onsubmit: closeDialog}, state.dialog === "welcome" ? welcomeView() : helpView())),
];
