// Beside the rubric: what the checks found, who else went wrong alike, and who did what.

import {goTo, isShown} from "./code_view.js";
import {commentOnGroup, openGroups} from "./commands.js";
import {button, byId, countOf, make, number, span} from "./dom.js";
import {nameMask} from "./names.js";
import {checkOf, deductionText, on, run, save, session, titleOf} from "./session.js";

/** @param {import("./api.js").Problem} problem */
function problemView(problem) {
  const mask = nameMask();
  const evidence = make("div", {innerHTML: problem.evidence});
  for (const block of evidence.querySelectorAll("pre")) {
    block.textContent = mask(block.textContent ?? "");
  }
  const more = problem.others > 0 ? `, and ${problem.others} more` : "";
  return make("details", {className: "problem"},
    make("summary", {}, problem.title, " ", span("quiet", problem.points + more)),
    make("p", {className: "prose"}, mask(problem.message), " ", isShown(problem) &&
      button(`${mask(problem.file)}:${problem.line}`, () => goTo(problem), "plain")),
    evidence);
}

function drawGroups() {
  document.getElementById("groups")?.replaceChildren(...openGroups().map((group) =>
    make("div", {className: "alike"},
      make("p", {}, make("strong", {}, `Like ${countOf(group.keys.length - 1, "other")}: `),
        nameMask()(group.heading)),
      button(`Comment on all ${group.keys.length}`, () => commentOnGroup(group)))));
}

function drawFindings() {
  const {summary, problems, remarks} = session.work;
  const mask = nameMask();
  const errors = remarks.filter(({label}) => label === "Error");
  byId("findings").replaceChildren(make("h3", {}, "What the checks say"),
    ...summary.map((sentence) => make("p", {className: "quiet prose"}, mask(sentence))),
    ...errors.map((error) => make("button", {className: "note-link", onclick: () => goTo(error)},
      span("name", mask(error.text)), span("quiet", `${mask(error.file)}:${error.line}`))),
    make("div", {id: "groups"}), ...problems.map(problemView));
  drawGroups();
}

/** @param {import("./api.js").Mark} mark */
function wordsFor(mark) {
  if (mark.kind === "note") {
    return `“${nameMask()(mark.deduction ? deductionText(mark) : mark.text)}”`;
  }
  const check = checkOf(mark.check);
  const score = mark.points === null ? "done" : number(mark.points);
  return `${check ? titleOf(check) : mark.check}: ${score}`;
}

/** @param {import("./api.js").Action} action */
function actionView({id, by, at, sheet, undone, others, added, removed}) {
  const time = new Date(at).toLocaleString([], {dateStyle: "short", timeStyle: "short"});
  const what = added.length > 0 ? added.map(wordsFor) : removed.map((mark) =>
    `Removed ${wordsFor(mark)}`);
  const about =
    [by, time, sheet && `from ${sheet}`, others > 0 && `and ${countOf(others, "other")}`];
  return make("li", {className: undone ? "undone" : ""},
    make("span", {className: "words"}, span("what", what.join(", ")), make("br", {}),
      span("quiet", about.filter(Boolean).join(" · "))),
    !undone && button(others > 0 ? "Undo for all" : "Undo", () => run(() => save({undoes: id})),
      "plain"));
}

export function setUpSideView() {
  on("work", drawFindings);
  on("class", drawGroups);
  on("marks", () => byId("history").replaceChildren(...session.work.marks.history.map(actionView)));
}
