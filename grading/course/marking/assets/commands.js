// What a marker can do to the open submission, by key or by button.

import {openComposer, stopsForDraft} from "./editors.js";
import {isSamePlace, isShown, openNeighbour, openNextUnmarked, openStudent, quoted}
  from "./navigation.js";
import {liveMarks, nowhere, openChecks, openDeductions, standingOf, state, submit, titleOf}
  from "./state.js";

/** @typedef {import("./api.js").Mark} Mark */
/** @typedef {import("./api.js").Check} Check */

/** @param {Check} check */
export const marksOn = (check) => liveMarks().filter((mark) => mark.check === check.id);

/** @param {Check} check */
export const verdictsOn = (check) => marksOn(check).filter(({kind}) => kind === "verdict");

/**
 * The score that was set by hand, if one was.
 * @param {Check} check
 */
export const outrightScore = (check) => verdictsOn(check)[0]?.points ?? undefined;

/** No key that was typed ahead may mark work that nobody has seen. */
function isUnseen() {
  if (!state.work) {
    state.complaint = "Nothing was marked: this student's work has not come yet.";
  }
  return !state.work;
}

/**
 * Says that checks are marked, in place of any earlier word on them.
 * @param {Check[]} checks
 * @param {(check: Check) => number | undefined} scoreOf Undefined goes by the deductions
 */
export function finish(checks, scoreOf = outrightScore) {
  if (!isUnseen() && checks.length > 0) {
    const kind = "verdict";
    submit({adds: checks.map((check) => ({kind, check: check.id, points: scoreOf(check)}))});
  }
}

/** @param {Check} check @param {string} side Empty to keep all deductions */
export const settle = (check, side) =>
  submit({adds: [{kind: "verdict", check: check.id}], keeps: side});

export function finishAndGoOn() {
  if (stopsForDraft() || isUnseen()) {
    return;
  }
  /** @param {...string} states */
  const checksIn = (...states) =>
    openChecks().filter((check) => states.includes(standingOf(check)?.state ?? ""));
  finish(checksIn("unmarked", "look_again"));
  const [stuck] = checksIn("conflict", "incomplete");
  if (stuck) {
    state.pane = "marks";
    state.complaint = `${titleOf(stuck)} is not finished. ${standingOf(stuck)?.why}`;
  } else if (state.class.checks.length > 0) {
    openNextUnmarked();
  } else {
    openNeighbour(1);
  }
}

/**
 * At the cursor.
 * @param {number} index Among the open deductions
 */
export function deduct(index) {
  const found = openDeductions()[index];
  if (found && !isUnseen()) {
    const {check, deduction} = found;
    const place = quoted(state.cursor);
    submit({adds: [{kind: "note", check: check.id, deduction: deduction.id, ...place}]});
  }
}

/** @param {Mark[]} marks */
export const remove = (marks) => submit({removes: marks.map(({id}) => id)});

const noteAtCursor = () => liveMarks()
  .filter(({kind}) => kind === "note")
  .filter((mark) => isSamePlace(isShown(mark) ? mark : nowhere, state.cursor))
  .pop();

export function removeAtCursor() {
  const note = noteAtCursor();
  if (note) {
    remove([note]);
  } else {
    state.status = "There is no mark at this line";
  }
}

export const editAtCursor = () => openComposer(state.cursor, {replaces: noteAtCursor()});

/**
 * The box opens in any case, as the next keys are meant for it.
 * @param {import("./api.js").Group | undefined} group
 */
export function commentOnGroup(group) {
  state.status = group ? "" : "Nobody else goes wrong in the same way";
  openComposer(nowhere, {group: group?.keys});
}

/** This tab's last action, wherever it was. */
export function undo() {
  const last = state.done[state.done.length - 1];
  if (last) {
    openStudent(last.key);
    submit({undoes: last.id});
  } else {
    state.status = "This tab has nothing to undo: see History";
  }
}
