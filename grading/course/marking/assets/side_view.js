// Beside the rubric: what the checks found, who else went wrong alike, and who did what.

import {commentOnGroup} from "./commands.js";
import {rubricView} from "./marks_view.js";
import {mask, maskMarkup} from "./names.js";
import {goTo, isShown} from "./navigation.js";
import {checkOf, deductionText, openGroups, state, submit, titleOf} from "./state.js";
import {button, countOf, m, memo, number, span, timeOf} from "./view.js";

/** @param {import("./api.js").Problem} problem */
function problemView(problem) {
  const more = problem.others > 0 ? `, and ${problem.others} more` : "";
  return m("details.problem",
    m("summary", problem.title, " ", span("quiet", problem.points + more)),
    m("p.prose", mask(problem.message), " ", isShown(problem)
      ? button(`${mask(problem.file)}:${problem.line}`, () => goTo(problem), ".plain")
      : ""),
    m("div", {innerHTML: maskMarkup(problem.evidence)}));
}

/** @param {import("./api.js").Group} group */
const groupView = (group) => m(".alike",
  m("p", m("strong", `Like ${countOf(group.keys.length - 1, "other")}: `), mask(group.heading)),
  button(`Comment on all ${group.keys.length}`, () => commentOnGroup(group)));

/** @param {import("./api.js").Remark} error */
const errorLink = (error) => button(
  [span("name", mask(error.text)), span("quiet", `${mask(error.file)}:${error.line}`)],
  () => goTo(error), ".note-link");

const findingsView = memo(() => [state.work, state.class, state.key, state.hidesNames], () => {
  const {summary, problems, remarks} = state.work ?? {summary: [], problems: [], remarks: []};
  return m("#findings", m("h3", "What the checks say"),
    summary.map((sentence) => m("p.quiet.prose", mask(sentence))),
    remarks.filter(({label}) => label === "Error").map(errorLink),
    m("#groups", openGroups().map(groupView)), problems.map(problemView));
});

/** @param {import("./api.js").Mark} mark */
function wordsFor(mark) {
  if (mark.kind === "note") {
    return `“${deductionText(mark) || mask(mark.text)}”`;
  }
  const check = checkOf(mark.check);
  const score = mark.points === null ? "done" : number(mark.points);
  return `${check ? titleOf(check) : mark.check}: ${score}`;
}

/** @param {import("./api.js").Action} action */
function actionView({id, by, at, sheet, undone, others, added, removed}) {
  const what = [...added.map(wordsFor), ...removed.map((mark) => `Removed ${wordsFor(mark)}`)];
  const about = [by, timeOf(at), sheet && `from ${mask(sheet)}`,
    others > 0 && `and ${countOf(others, "other")}`];
  return m("li", {className: undone ? "undone" : ""},
    span("words", [span("what", what.join(", ")), m("br"),
      span("quiet", about.filter(Boolean).join(" · "))]),
    undone
      ? ""
      : button(others > 0 ? "Undo for all" : "Undo", () => submit({undoes: id}), ".plain"));
}

const historyView = memo(() => [state.work, state.hidesNames], () =>
  m("ol#history", state.work?.marks.history.map(actionView)));

export const sideView = () => m("aside#side[aria-label=Marks]",
  rubricView(), findingsView(), m("details", m("summary", "History"), historyView()));
