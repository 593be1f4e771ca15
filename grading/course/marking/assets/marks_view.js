// The marks: at their lines, and summed up for each part of the rubric.

import {stateWords} from "./class_list.js";
import {deduct, finish, marksOn, outrightScore, remove, settle, verdictsOn} from "./commands.js";
import {openComposer, saveScoreAndLeave, shownScore} from "./editors.js";
import {mask} from "./names.js";
import {goTo, isShown} from "./navigation.js";
import {
  checkOf, chosenChecks, deductionText, liveMarks, nowhere, openDeductions, seenSoFar, standingOf,
  state, titleOf,
} from "./state.js";
import {bound, button, m, minus, number, span, timeOf} from "./view.js";

/** @typedef {import("./api.js").LiveMark} LiveMark */
/** @typedef {import("./api.js").Check} Check */

const tones =
  {unmarked: "", marked: "good", look_again: "mild", conflict: "bad", incomplete: "bad"};

/** @param {LiveMark} mark */
const takesPoints = (mark) => mark.kind === "note" && Boolean(mark.deduction || mark.points);

/** @param {LiveMark} mark */
const costOf = (mark) =>
  span("cost", takesPoints(mark) && mark.taken !== null ? minus(mark.taken) : "");

/** @param {LiveMark} mark */
export function noteView(mark) {
  const check = checkOf(mark.check);
  const lost = mark.file && !isShown(mark) ? `was in ${mask(mark.file)}` : "";
  const about = [check && titleOf(check), mark.unsaved ? "saving…" : mark.by, lost];
  return m(".note", {className: takesPoints(mark) ? "takes" : ""}, costOf(mark),
    span("words", [m("strong", deductionText(mark), mark.deduction && mark.text && "\n"),
      mask(mark.text), " ", span("quiet", about.filter(Boolean).join(" · "))]),
    button("Edit", () => openComposer(mark, {replaces: mark}), ".plain"),
    button("Remove", () => remove([mark]), ".plain"));
}

/**
 * One way out for each side, and one that keeps every deduction.
 * @param {Check} check @param {import("./api.js").Side[]} sides
 */
function waysOutOfConflict(check, sides) {
  const namesTell = new Set(sides.map(({by}) => by)).size === sides.length;
  return m(".controls",
    sides.map(({id, by, at, score}) => button(
      `Keep ${by}'s ${number(score)}${namesTell ? "" : ` of ${timeOf(at)}`}`,
      () => settle(check, id))),
    marksOn(check).filter(takesPoints).length > 1
      ? button("Keep all deductions", () => settle(check, ""))
      : "");
}

/** @param {Check} check */
function scoreField(check) {
  const {editor} = state;
  const {text, seen} = editor?.kind === "score" && editor.check === check.id
    ? editor
    : {text: shownScore(check), seen: seenSoFar()};
  return m("input.set-score[inputmode=decimal][title=Type a score to set it outright (s)]", {
    "aria-label": `Score for ${titleOf(check)}`,
    "data-check": check.id,
    ...bound(text, (typed) => {
      state.editor = {kind: "score", check: check.id, text: typed, typed: true, seen};
    }),
    "onkeydown": (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Enter") {
        event.preventDefault();
        saveScoreAndLeave();
      }
    },
  });
}

/** @param {Check} check */
function deductionButtons(check) {
  return openDeductions().flatMap(({check: own, deduction: {id, text, points, cap}}, at) => {
    const uses = marksOn(check).filter((mark) => mark.deduction === id).length;
    const limit = cap === points ? "once" : cap !== undefined && `up to ${minus(cap)}`;
    const content = [at < 9 ? m("kbd", at + 1) : "",
      span("words", [text, " ", span("quiet", limit || "")]),
      span("cost", `${uses > 0 ? `${uses} × ` : ""}${minus(points)}`)];
    const selector = `.deduction${uses > 0 ? ".used" : ""}`;
    return own === check ? button(content, () => deduct(at), selector) : [];
  });
}

/** @param {LiveMark} mark */
function noteLink(mark) {
  const place = mark.line > 0 ? `${mask(mark.file.split("/").pop() ?? "")}:${mark.line}` : "";
  return button([costOf(mark), span("name", deductionText(mark) || mask(mark.text)),
    span("quiet", place)], () => goTo(mark), ".note-link");
}

/** @param {Check} check @param {import("./api.js").State} standing */
function verdictButton(check, standing) {
  if (standing === "marked") {
    return button("Reopen", () => remove(verdictsOn(check)), ".plain");
  }
  return standing === "conflict"
    ? ""
    : button(standing === "unmarked" ? "Done" : "Still right", () => finish([check]), ".plain");
}

/** @param {Check} check */
function checkView(check) {
  const standing = standingOf(check);
  if (!standing) {
    return m("section.check", {key: check.id}, m("h3", titleOf(check)),
      m("p.quiet", "It cannot be marked: see what the checks say."));
  }
  const {why, sides} = standing;
  const markers = [...new Set(verdictsOn(check).map(({by}) => by))].join(", ");
  return m("section.check", {key: check.id, className: tones[standing.state]},
    m(".heading", m("h3", titleOf(check)), scoreField(check), `/ ${number(check.points)}`),
    m(".heading", span("badge", stateWords[standing.state]),
      span("quiet name", markers && `by ${markers}`),
      state.work ? verdictButton(check, standing.state) : ""),
    why && m("p.why", why),
    sides.length > 0 ? waysOutOfConflict(check, sides) : "",
    sides.length === 0 && outrightScore(check) !== undefined
      ? m("p.why", "The score was set outright, so deductions take nothing. ",
        button("Go by deductions", () => finish([check], () => undefined), ".plain"))
      : "",
    deductionButtons(check),
    marksOn(check).filter(({kind}) => kind === "note").map(noteLink));
}

export const rubricView = () => m("#rubric",
  chosenChecks().map(checkView),
  liveMarks().filter(({check}) => !check).map(noteLink),
  button("Comment on the whole submission", () => openComposer(nowhere), ".wide"));
