// Every key, with the words that the help shows for it.

import {choose, toggleNames} from "./class_list.js";
import {commentOnGroup, deduct, editAtCursor, finishAndGoOn, removeAtCursor, undo}
  from "./commands.js";
import {cancelEditor, editorField, openComposer, openScore} from "./editors.js";
import {moveCursor, moveToFile, moveToRemark, openNeighbour, openNextUnmarked}
  from "./navigation.js";
import {nowhere, openChecks, openGroups, state} from "./state.js";
import {afterDrawing, element, leaveField, m} from "./view.js";

function findStudent() {
  state.pane = "class";
  state.search = "";
  afterDrawing(() => element("#search")?.focus());
}

function nextItem() {
  const ids = ["", ...state.class.checks.map(({id}) => id)];
  choose("item")(ids[(ids.indexOf(state.item) + 1) % ids.length]);
}

function setScore() {
  const [check] = openChecks();
  if (check) {
    openScore(check);
  } else {
    state.status = "There is nothing to give a score";
  }
}

/**
 * Of a pair of keys, the first goes forward.
 * @param {number} which
 */
const step = (which) => (which % 2 === 0 ? 1 : -1);

/**
 * Keys, words, and a command that is told which of the keys it was.
 * @typedef {[string[], string, (which: number) => unknown]} Binding
 * @type {Binding[]} Only these repeat: holding a key down must not mark a whole class
 */
const movements = [
  [["j", "k", "ArrowDown", "ArrowUp"], "Next and previous line", (which) =>
    moveCursor(step(which))],
  [["J", "K"], "Ten lines down and up", (which) => moveCursor(10 * step(which))],
  [[".", ","], "Next and previous line with a failure or a mark", (which) =>
    moveToRemark(step(which))],
  [["]", "["], "Next and previous file", (which) => moveToFile(step(which))],
];

/** @type {Binding[]} */
const bindings = [
  ...movements,
  [[..."123456789"], "Apply that deduction at the line", deduct],
  [["c", "Enter"], "Comment on the line, or reuse a comment", () => openComposer(state.cursor)],
  [["e"], "Edit the line's last mark", editAtCursor],
  [["x"], "Remove the line's last mark", removeAtCursor],
  [["g"], "Comment on all who go wrong in the same way", () => commentOnGroup(openGroups()[0])],
  [["s"], "Set a score outright", setScore],
  [["d"], "Done: go to the next student to mark", finishAndGoOn],
  [["n"], "Skip to the next student to mark", openNextUnmarked],
  [["l", "h", "ArrowRight", "ArrowLeft"], "Next and previous student", (which) =>
    openNeighbour(step(which))],
  [["u"], "Undo", undo],
  [["/"], "Find a student", findStudent],
  [["i"], "Mark one part of the rubric, or the next", nextItem],
  [["a"], "Hide or show names", toggleNames],
  [["Escape"], "Leave the line: marks then go to the whole submission", () =>
    Object.assign(state, {cursor: nowhere, complaint: ""})],
  [["?"], "These keys", () => (state.dialog = "keys")],
];

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const {key, target} = event;
  // On many keyboards the brackets need AltGr, which counts as Control and Alt.
  const isShortcut = event.metaKey || event.ctrlKey !== event.altKey;
  if (!(target instanceof HTMLElement) || state.dialog || isShortcut || event.defaultPrevented ||
    event.isComposing) {
    return;
  }
  const isInField = target.matches(".composer *, select, input:not([type=checkbox])");
  const pressesButton = key === "Enter" && target.matches("button, a, summary");
  if (key === "Escape" && state.editor) {
    cancelEditor();
  } else if (key === "Escape" && isInField) {
    leaveField();
  } else if (state.editor && !isInField && (key.length === 1 || key === "Backspace")) {
    // Wherever the focus has strayed, the sentence goes on in its box.
    editorField()?.focus();
  } else if (!state.editor && !isInField && !pressesButton) {
    const binding = bindings.find(([keys]) => keys.includes(key));
    if (binding) {
      event.preventDefault();
      if (!event.repeat || movements.includes(binding)) {
        binding[2](binding[0].indexOf(key));
      }
    }
  }
}

/** @type {Record<string, string>} */
const signs = {ArrowDown: "↓", ArrowUp: "↑", ArrowRight: "→", ArrowLeft: "←", Escape: "Esc"};

export const keysView = () => m("dl", bindings.map(([keys, words]) => [
  m("dt", (keys.length > 4 ? ["1 … 9"] : keys).map((key) => m("kbd", signs[key] ?? key))),
  m("dd", words),
]));
