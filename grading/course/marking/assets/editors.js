// Writing a comment, and typing a score. What is typed is in the state from its first letter.

import {mask} from "./names.js";
import {dropDraft, isSamePlace, quoted} from "./navigation.js";
import {
  checkOf, liveMarks, openChecks, openDeductions, openDigest, openDraft, seenSoFar, standingOf,
  state, submit, titleOf,
} from "./state.js";
import {afterDrawing, element, leaveField, number, parsePoints} from "./view.js";

/** @typedef {import("./api.js").NewMark} NewMark */
/** @typedef {import("./api.js").Check} Check */
/** @typedef {import("./state.js").Draft} Draft */

/** The field that keys go to, while there is an editor. */
export const editorField = () => (state.editor?.kind === "score"
  ? element(`.set-score[data-check="${state.editor.check}"]`)
  : element(".composer textarea"));

export function showDraft() {
  state.editor = {kind: "comment"};
  state.pane = "code";
  afterDrawing(() => {
    editorField()?.focus({preventScroll: true});
    element(".composer")?.scrollIntoView({block: "nearest"});
  });
}

function closeEditor() {
  state.editor = undefined;
  leaveField();
}

/** Brings back a comment that is not saved, and returns whether there is one. */
export function stopsForDraft() {
  const stops = Boolean(openDraft()?.text.trim());
  if (stops) {
    state.complaint = "Save or cancel the open comment first.";
    showDraft();
  }
  return stops;
}

/** @param {import("./api.js").Place} place @param {Pick<Draft, "replaces" | "group">} about */
export function openComposer(place, about = {}) {
  const {replaces, group} = about;
  if (!state.key || stopsForDraft()) {
    return;
  }
  const checks = openChecks();
  const last = state.cancelled?.key === state.key ? state.cancelled.draft : undefined;
  const goesOn = last && isSamePlace(last.place, place) && last.replaces?.id === replaces?.id;
  const draft = {
    place: quoted(place), digest: openDigest(), seen: seenSoFar(), replaces, group,
    text: (goesOn ? last.text : replaces?.text) ?? "",
    check: replaces?.check ?? (checks.length === 1 ? checks[0].id : ""),
    points: String(replaces?.points ?? ""),
  };
  state.drafts = {...state.drafts, [state.key]: draft};
  showDraft();
}

/** A cancelled comment's words come back if the box is opened there again. */
export function cancelEditor() {
  const draft = openDraft();
  if (draft && state.editor?.kind !== "score") {
    state.cancelled = {key: state.key, draft};
    dropDraft();
  }
  state.complaint = "";
  closeEditor();
}

/**
 * @param {Draft} draft
 * @returns {{label: string, aside: string, points: number, mark: NewMark}[]}
 */
export function suggestionsFor(draft) {
  const kind = /** @type {const} */ ("note");
  const words = draft.text.toLowerCase().split(/\s+/);
  /** @param {string} label */
  const fits = (label) => words.every((word) => label.toLowerCase().includes(word));
  const deductions = openDeductions().filter(({deduction}) => fits(deduction.text))
    .map(({check, deduction: {id, text, points}}) =>
      ({label: text, aside: titleOf(check), points, mark: {kind, check: check.id, deduction: id}}));
  const checks = ["", ...openChecks().map(({id}) => id)];
  const comments = [];
  for (const {text, check, points, uses} of state.class.comments) {
    // One with a name in it was for that student, and blotting it would hide what is being sent.
    if (comments.length < 6 && checks.includes(check) && fits(text) && mask(text) === text) {
      const mark = {kind, check, text, points: points || undefined};
      comments.push({label: text, aside: `used ${uses}×`, points, mark});
    }
  }
  return draft.replaces ? [] : [...deductions, ...comments];
}

/** @param {Draft} draft @param {NewMark} mark */
export function useInDraft(draft, mark, everywhere = false) {
  // A marker who has been told of another's change, and saves again, means to replace that.
  const replaces = draft.wasRefused
    ? liveMarks().find(({original}) => original === draft.replaces?.original)
    : draft.replaces;
  const adds = [{...mark, ...draft.place, replaces: replaces?.id}];
  submit({adds, digest: draft.digest, group: draft.group, everywhere}, draft,
    draft.wasRefused ? undefined : draft.seen);
  if (draft.wasRefused) {
    state.refusals = state.refusals.filter(({key}) => key !== state.key);
  }
  state.cancelled = undefined;
  dropDraft();
  closeEditor();
}

/** @param {string} text @param {Check | undefined} check */
function faultOfPoints(text, check) {
  const points = parsePoints(text) ?? 0;
  if (!check) {
    return points === 0 ? "" : "Not saved: choose the part of the rubric that loses these points.";
  }
  return points <= check.points
    ? ""
    : `Not saved: “${text}” is not a number from 0 to ${number(check.points)}.`;
}

/** @param {Draft} draft */
export function saveDraft(draft, everywhere = false) {
  const deduction = draft.replaces?.deduction || undefined;
  const text = draft.text.trim();
  state.complaint = faultOfPoints(draft.points, checkOf(draft.check));
  if (!state.complaint && (text || deduction)) {
    const points = parsePoints(draft.points) || undefined;
    useInDraft(draft, {kind: "note", check: draft.check, deduction, text, points}, everywhere);
  }
}

/** @param {Check} check */
export function shownScore(check) {
  const typed = liveMarks().find((mark) => mark.unsaved && mark.kind === "verdict" &&
    mark.check === check.id)?.points;
  return number(typed ?? standingOf(check)?.score ?? 0);
}

/** @param {Check} check */
export function openScore(check) {
  state.editor =
    {kind: "score", check: check.id, text: shownScore(check), typed: false, seen: seenSoFar()};
  state.pane = "marks";
  afterDrawing(() => {
    const field = /** @type {HTMLInputElement | null} */ (editorField());
    field?.focus();
    field?.select();
  });
}

/** Returns whether no typed score is left unsaved. No text goes by the deductions. */
export function saveScore() {
  const {editor} = state;
  if (editor?.kind !== "score") {
    return true;
  }
  state.complaint = faultOfPoints(editor.text, checkOf(editor.check));
  if (!state.complaint) {
    submit({adds: [{kind: "verdict", check: editor.check, points: parsePoints(editor.text)}]},
      undefined, editor.seen);
    state.editor = undefined;
  }
  return !state.editor;
}

export function saveScoreAndLeave() {
  if (saveScore()) {
    closeEditor();
  }
}

/** For when the marker turns to something else. Returns false if a typed score must be mended. */
export function leaveScore() {
  if (state.editor?.kind === "score" && !state.editor.typed) {
    state.editor = undefined;
  }
  return saveScore();
}
