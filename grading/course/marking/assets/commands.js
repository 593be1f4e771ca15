// What a marker can do to the open submission, by key or by button.

import {openNeighbour, openNextUnmarked} from "./class_list.js";
import {cursorPlace, quoted} from "./code_view.js";
import {openComposer, stopsForDraft} from "./composer.js";
import {complain, openChecks, openDeductions, openWork, save, say, session, titleOf}
  from "./session.js";

/** @typedef {import("./api.js").Mark} Mark */
/** @typedef {import("./api.js").Check} Check */

/** @param {Check} check */
export const marksOn = (check) => session.work.marks.live.filter((mark) => mark.check === check.id);

/** @param {Check} check */
export const verdictsOn = (check) => marksOn(check).filter(({kind}) => kind === "verdict");

/**
 * The score that was set by hand, if one was.
 * @param {Check} check
 */
export const outrightScore = (check) => verdictsOn(check)[0]?.points ?? undefined;

/** @param {Check} check */
const stateOf = (check) => session.work.marks.standings[check.id].state;

/**
 * Says that checks are marked, in place of any earlier word on them.
 * @param {Check[]} checks
 * @param {(check: Check) => number | undefined} scoreOf Undefined goes by the deductions
 * @param {Mark[]} dropped
 */
export function finish(checks, scoreOf = outrightScore, dropped = []) {
  return save({
    adds: checks.map((check) => ({kind: "verdict", check: check.id, points: scoreOf(check)})),
    removes: [...checks.flatMap(verdictsOn), ...dropped].map(({id}) => id),
  });
}

export async function finishAndGoOn() {
  if (stopsForDraft()) {
    return;
  }
  const left = openChecks().filter((check) => ["unmarked", "look_again"].includes(stateOf(check)));
  if (left.length > 0) {
    await finish(left);
  }
  const stuck = openChecks().find((check) => stateOf(check) !== "marked");
  if (stuck) {
    document.body.dataset.pane = "marks";
    complain(`${titleOf(stuck)} is not finished. ${session.work.marks.standings[stuck.id].why}`);
  } else {
    await (session.class.checks.length > 0 ? openNextUnmarked() : openNeighbour(1));
  }
}

/**
 * At the cursor.
 * @param {number} index Among the open deductions
 */
export async function deduct(index) {
  const found = openDeductions()[index];
  await (found && save({adds: [{kind: "note", check: found.check.id, deduction: found.deduction.id,
    ...quoted(cursorPlace())}]}));
}

/** @param {Mark[]} marks */
export const remove = (marks) => save({removes: marks.map(({id}) => id)});

function noteAtCursor() {
  const {file, line} = cursorPlace();
  return session.work.marks.live
    .filter((mark) => mark.kind === "note" && mark.line === line &&
      (line === 0 || mark.file === file))
    .pop();
}

export async function removeAtCursor() {
  const note = noteAtCursor();
  await (note ? remove([note]) : say("There is no mark at this line"));
}

export function editAtCursor() {
  const note = noteAtCursor();
  openComposer({place: cursorPlace(), replaces: note});
}

export const openGroups = () =>
  session.class.groups.filter(({keys}) => keys.includes(session.work.key));

/** @param {import("./api.js").Group | undefined} group */
export function commentOnGroup(group) {
  if (group) {
    openComposer({place: {file: "", line: 0}, group: group.keys});
  } else {
    say("Nobody else goes wrong in the same way");
  }
}

/** This tab's last action, wherever it was. After a reload, the marker's last on this student. */
export async function undo() {
  const last = session.done[session.done.length - 1];
  if (last) {
    await openWork(last.key);
  }
  const action = last ?? session.work.marks.history
    .find(({by, sheet, undone}) => by === session.marker && !sheet && !undone);
  await (action ? save({undoes: action.id}) : say("There is nothing to undo"));
}
