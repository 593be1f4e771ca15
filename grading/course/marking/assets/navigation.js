// Which students the marker has taken on, and moving among them and among their lines.

import {folded, nameOf} from "./names.js";
import {chosenChecks, expectedState, liveMarks, nowhere, rowOf, state} from "./state.js";
import {afterDrawing, element, memo} from "./view.js";

/** @typedef {import("./api.js").Row} Row */
/** @typedef {import("./api.js").Place} Place */

/**
 * The state that most needs a marker.
 * @param {Row} row
 */
export function stateOf(row) {
  const states = chosenChecks()
    .map(({id}) => row.states[id] && expectedState(row.key, id, row.states[id]));
  const urgent = /** @type {const} */ (["conflict", "incomplete", "look_again", "unmarked"]);
  return urgent.find((one) => states.includes(one)) ?? "marked";
}

/** Shares are runs in the order of the keys, so that a late submission moves few students. */
export const share = memo(() => [state.class, state.part, state.parts, state.hidesNames], () => {
  const {rows} = state.class;
  const parts = Math.max(1, Math.floor(Number(state.parts)) || 1);
  const part = Math.min(parts, Math.max(1, Math.floor(Number(state.part)) || 1));
  const shuffled = [...rows].sort((one, other) => (one.key < other.key ? -1 : 1));
  const own = new Set(shuffled.filter((_, at) =>
    Math.floor(at * parts / rows.length) === part - 1));
  return (state.hidesNames ? shuffled : rows).filter((row) => own.has(row));
});

/** @param {import("./api.js").Group} group */
export const groupId = ({heading, keys}) => `${keys[0]}:${heading}`;

export const listed = memo(
  () => [share(), state.show, state.search, state.key, state.item, state.outbox], () => {
    const wanted = folded(state.search.trim());
    const group = state.class.groups.find((one) => groupId(one) === state.show);
    const members = new Set(group?.keys);
    const leftOut = {unfinished: ["marked"], doubtful: ["marked", "unmarked"]}[state.show] ?? [];
    /** @param {Row} row */
    const ids = (row) => (state.hidesNames ? "" : row.people.map(({id}) => id).join(" "));
    /** @param {Row} row */
    const isShown = (row) => (group
      ? members.has(row.key)
      : !leftOut.includes(stateOf(row)) || row.key === state.key);
    return share().filter((row) =>
      (!wanted || folded(`${nameOf(row)} ${ids(row)}`).includes(wanted)) && isShown(row));
  });

/**
 * A comment that is not saved stays with the student whom it is for.
 * @param {string} key
 */
export function openStudent(key) {
  state.pane = "code";
  if (key === state.key) {
    return;
  }
  const draft = state.drafts[state.key];
  if (draft && !draft.text.trim()) {
    dropDraft();
  }
  Object.assign(state, {key, work: undefined, cursor: nowhere, editor: undefined, fileInView: 0});
  state.complaint = "";
  afterDrawing(() => {
    element("#files")?.scrollTo(0, 0);
    element("#rows [aria-current=true]")?.scrollIntoView({block: "nearest"});
  });
}

export function dropDraft() {
  state.drafts =
    Object.fromEntries(Object.entries(state.drafts).filter(([key]) => key !== state.key));
}

/** @param {Row | undefined} row @param {string} otherwise */
function openOrSay(row, otherwise) {
  if (row) {
    openStudent(row.key);
  } else {
    state.status = otherwise;
  }
}

/** @param {1 | -1} step */
export function openNeighbour(step) {
  const rows = listed();
  openOrSay(rows[rows.findIndex(({key}) => key === state.key) + step],
    step > 0 ? "This is the last" : "This is the first");
}

/** @param {Row[]} rows */
const firstToMark = (rows) => rows.find((row) => stateOf(row) !== "marked");

/** Goes round to the start. */
export function openNextUnmarked() {
  const rows = listed();
  const at = rows.findIndex(({key}) => key === state.key);
  openOrSay(firstToMark([...rows.slice(at + 1), ...rows.slice(0, Math.max(at, 0))]),
    "Nobody else in this list is left to mark");
}

/** The student in the address, or else the first to mark. */
export function openFirst() {
  openOrSay(rowOf(location.hash.slice(1)) ?? firstToMark(listed()) ?? listed()[0], "");
}

/** Leaves a student who is no longer in the list. */
export function stayInList() {
  if (!listed().some(({key}) => key === state.key)) {
    const {pane} = state;
    openOrSay(firstToMark(listed()) ?? listed()[0], "");
    state.pane = pane;
  }
}

const allLines = memo(() => [state.work?.files], () => (state.work?.files ?? [])
  .flatMap(({name, lines}) => lines.map((markup, at) => ({file: name, line: at + 1, markup}))));

/** @param {Place} place */
const indexOf = (place) =>
  allLines().findIndex(({file, line}) => line === place.line && file === place.file);

/** @param {Place} place */
export const isShown = (place) => place.line > 0 &&
  place.line <= (state.work?.files.find(({name}) => name === place.file)?.lines.length ?? 0);

/**
 * With its text, by which the line is found again in a resubmission.
 * @param {Place} place
 */
export function quoted({file, line}) {
  const innerHTML = allLines()[indexOf({file, line})]?.markup ?? "";
  const {textContent} = Object.assign(document.createElement("div"), {innerHTML});
  return {file, line, quote: (textContent ?? "").trim()};
}

/** @param {Place} place @param {ScrollLogicalPosition} block */
export function goTo({file, line}, block = "center") {
  state.pane = "code";
  state.cursor = isShown({file, line}) ? {file, line} : nowhere;
  afterDrawing(() => (element(".line.cursor") ?? element("#general"))?.scrollIntoView({block}));
}

/**
 * From the first line in view, if the cursor has been scrolled away.
 * @param {number} step
 */
export function moveCursor(step) {
  const view = element("#files")?.getBoundingClientRect();
  /** @param {Element | null} line */
  const isInView = (line) => {
    const box = line?.getBoundingClientRect();
    return box && view &&
      (view.height === 0 || (box.bottom > view.top + 32 && box.top < view.bottom));
  };
  const from = isInView(element(".line.cursor"))
    ? indexOf(state.cursor) + step
    : [...document.querySelectorAll(".line")].findIndex(isInView);
  goTo(allLines()[Math.min(Math.max(from, 0), allLines().length - 1)] ?? nowhere, "nearest");
}

/**
 * @param {number} from @param {1 | -1} step @param {(line: Place) => boolean} isWanted
 * @param {ScrollLogicalPosition} block
 */
function seek(from, step, isWanted, block) {
  const lines = allLines();
  for (let at = from + step; at >= 0 && at < lines.length; at += step) {
    if (isWanted(lines[at])) {
      goTo(lines[at], block);
      return;
    }
  }
}

/** @param {1 | -1} step */
export const moveToFile = (step) =>
  seek(Math.max(indexOf(state.cursor), 0), step, ({line}) => line === 1, "start");

/** @param {Place} one @param {Place} other */
export const isSamePlace = (one, other) => one.line === other.line && one.file === other.file;

/** @param {1 | -1} step */
export function moveToRemark(step) {
  const places = [...state.work?.remarks ?? [], ...liveMarks()];
  seek(indexOf(state.cursor), step, (line) => places.some((one) => isSamePlace(one, line)),
    "center");
}
