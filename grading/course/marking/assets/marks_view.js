// The marks: at their lines, and summed up for each part of the rubric.

import {stateWords} from "./class_list.js";
import {goTo, isShown, marginAt} from "./code_view.js";
import {deduct, finish, marksOn, outrightScore, remove, verdictsOn} from "./commands.js";
import {openComposer} from "./composer.js";
import {button, byId, make, minus, number, span} from "./dom.js";
import {nameMask} from "./names.js";
import {checkOf, chosenChecks, deductionText, on, openDeductions, run, session, titleOf}
  from "./session.js";

/** @typedef {import("./api.js").Mark} Mark */
/** @typedef {import("./api.js").Check} Check */

const tones = {unmarked: "", marked: "good", look_again: "mild", conflict: "bad"};

/** @param {Mark} mark */
const takesPoints = (mark) => Boolean(mark.deduction || mark.points);

/** @param {Mark} mark */
function costOf(mark) {
  const taken = session.work.marks.taken[mark.id];
  return span("cost", takesPoints(mark) && taken !== undefined ? minus(taken) : "");
}

/** @param {Mark} mark */
function noteView(mark) {
  const check = checkOf(mark.check);
  const mask = nameMask();
  const lost = mark.file && !isShown(mark) ? `was in ${mask(mark.file)}` : "";
  return make("div", {className: `note ${takesPoints(mark) ? "takes" : ""}`}, costOf(mark),
    make("span", {className: "words"},
      mark.deduction && make("strong", {}, deductionText(mark), mark.text && "\n"), mask(mark.text),
      " ", span("quiet", [check && titleOf(check), mark.by, lost].filter(Boolean).join(" · "))),
    button("Edit", () => openComposer({place: mark, replaces: mark}), "plain"),
    button("Remove", () => run(() => remove([mark])), "plain"));
}

function drawNotes() {
  document.querySelectorAll("#files .note").forEach((note) => note.remove());
  for (const mark of session.work.marks.live.filter(({kind}) => kind === "note")) {
    const margin = marginAt(mark);
    margin.insertBefore(noteView(mark), margin.querySelector(".composer"));
  }
}

/**
 * One way out for each marker, and one that keeps every deduction.
 * @param {Check} check
 */
function waysOutOfConflict(check) {
  const notes = marksOn(check).filter((mark) => mark.kind === "note" && takesPoints(mark));
  const verdicts = verdictsOn(check);
  const sides = [...verdicts, ...notes.filter(({by}) => !verdicts.some((one) => one.by === by))];
  const ways = new Map(sides.map(({by, kind, points}) => {
    const score = kind === "verdict" ? points ?? undefined : undefined;
    const others = notes.filter((note) => note.by !== by);
    return [`Keep ${by}'s ${score ?? "marks"}`, () => finish([check], () => score, others)];
  }));
  if (new Set(notes.map(({by}) => by)).size > 1) {
    ways.set("Keep all deductions", () => finish([check], () => undefined));
  }
  return make("div", {className: "controls"},
    ...[...ways].map(([words, settle]) => button(words, () => run(settle))));
}

/** @param {Check} check */
function scoreField(check) {
  const score = make("input", {className: "set-score", type: "number", min: "0", step: "any",
    max: String(check.points), value: number(session.work.marks.standings[check.id].score),
    title: "Type a score to set it outright (s)"});
  score.setAttribute("aria-label", `Score for ${titleOf(check)}`);
  const {key} = session.work;
  let isSent = false;
  const send = () => {
    if (!isSent && score.reportValidity()) {
      isSent = true;
      const points = score.value === "" ? undefined : score.valueAsNumber;
      run(() => key === session.work.key && finish([check], () => points));
      byId("files").focus({preventScroll: true});
    }
  };
  score.addEventListener("change", send);
  score.addEventListener("keydown", (event) => {
    if (event.key === "Enter") {
      send();
    } else if (event.key === "Escape") {
      isSent = true;
      score.value = number(session.work.marks.standings[check.id].score);
      queueMicrotask(drawRubric);
    }
  });
  return score;
}

/** @param {Check} check */
function deductionButtons(check) {
  return openDeductions().flatMap(({check: own, deduction: {id, text, points, cap}}, at) => {
    const uses = marksOn(check).filter((mark) => mark.deduction === id).length;
    return own !== check ? [] : make("button",
      {className: `deduction ${uses > 0 ? "used" : ""}`, onclick: () => run(() => deduct(at))},
      at < 9 ? make("kbd", {}, String(at + 1)) : span("", ""),
      make("span", {className: "words"}, text, " ",
        cap !== undefined && span("quiet", cap === points ? "once" : `up to ${minus(cap)}`)),
      span("cost", `${uses > 0 ? `${uses} × ` : ""}${minus(points)}`));
  });
}

/** @param {Mark} mark */
function noteLink(mark) {
  const mask = nameMask();
  return make("button", {className: "note-link", onclick: () => goTo(mark)}, costOf(mark),
    span("name", mask(mark.deduction ? deductionText(mark) : mark.text)),
    span("quiet", mark.line > 0 ? `${mask(mark.file.split("/").pop() ?? "")}:${mark.line}` : ""));
}

/** @param {Check} check */
function checkView(check) {
  const standing = session.work.marks.standings[check.id];
  const title = make("h3", {}, titleOf(check));
  if (!standing) {
    return make("section", {className: "check"}, title,
      make("p", {className: "quiet"}, "It cannot be marked: see what the checks say."));
  }
  const {state, why} = standing;
  const markers = [...new Set(verdictsOn(check).map(({by}) => by))].join(", ");
  return make("section", {className: `check ${tones[state]}`},
    make("div", {className: "heading"}, title, scoreField(check), `/ ${number(check.points)}`),
    make("div", {className: "heading"}, span("badge", stateWords[state]),
      span("quiet name", markers && `by ${markers}`),
      state === "marked" && button("Reopen", () => run(() => remove(verdictsOn(check))), "plain"),
      state === "unmarked" && button("Done", () => run(() => finish([check])), "plain"),
      state === "look_again" && button("Still right", () => run(() => finish([check])), "plain")),
    why && make("p", {className: "why"}, why),
    state === "conflict" && waysOutOfConflict(check),
    state !== "conflict" && outrightScore(check) !== undefined && make("p", {className: "why"},
      "The score was set outright, so deductions take nothing. ",
      button("Go by deductions", () => run(() => finish([check], () => undefined)), "plain")),
    ...deductionButtons(check),
    ...marksOn(check).filter(({kind}) => kind === "note").map(noteLink));
}

function drawRubric() {
  byId("total").textContent = session.work.marks.total;
  byId("rubric").replaceChildren(...chosenChecks().map(checkView),
    ...session.work.marks.live.filter(({check}) => !check).map(noteLink),
    button("Comment on the whole submission", () => openComposer({place: {file: "", line: 0}}),
      "wide"));
}

export function setUpMarksView() {
  on("marks", drawNotes);
  on("marks", drawRubric);
}
