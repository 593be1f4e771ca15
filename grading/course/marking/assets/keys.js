// Every key, with the words that the help shows for it.

import {openNeighbour, openNextUnmarked} from "./class_list.js";
import {clearCursor, cursorPlace, moveCursor, moveToFile, moveToRemark} from "./code_view.js";
import {commentOnGroup, deduct, editAtCursor, finishAndGoOn, openGroups, removeAtCursor, undo}
  from "./commands.js";
import {closeComposer, openComposer} from "./composer.js";
import {byId, dialog, field, make} from "./dom.js";
import {complain, run} from "./session.js";

/** @param {Element | null} input @param {string} pane */
function typeIn(input, pane) {
  document.body.dataset.pane = pane;
  if (input instanceof HTMLInputElement) {
    input.focus();
    input.select();
  }
}

function nextItem() {
  const select = /** @type {HTMLSelectElement} */ (byId("item"));
  select.selectedIndex = (select.selectedIndex + 1) % select.length;
  select.dispatchEvent(new Event("change"));
}

/**
 * Of a pair of keys, the first goes forward.
 * @param {number} which
 */
const step = (which) => (which % 2 === 0 ? 1 : -1);

/** Keys, words, and a command that is told which of the keys it was.
 * @type {[string[], string, (which: number) => unknown][]} */
const bindings = [
  [["j", "k", "ArrowDown", "ArrowUp"], "Next and previous line", (which) =>
    moveCursor(step(which))],
  [["J", "K"], "Ten lines down and up", (which) => moveCursor(10 * step(which))],
  [[".", ","], "Next and previous line with a failure or a mark", (which) =>
    moveToRemark(step(which))],
  [["]", "["], "Next and previous file", (which) => moveToFile(step(which))],
  [[..."123456789"], "Apply that deduction at the line", deduct],
  [["c", "Enter"], "Comment on the line, or reuse a comment", () =>
    openComposer({place: cursorPlace()})],
  [["e"], "Edit the line's last mark", editAtCursor],
  [["x"], "Remove the line's last mark", removeAtCursor],
  [["g"], "Comment on all who go wrong in the same way", () => commentOnGroup(openGroups()[0])],
  [["s"], "Set a score outright", () => typeIn(document.querySelector(".set-score"), "marks")],
  [["d"], "Done: go to the next student to mark", finishAndGoOn],
  [["n"], "Skip to the next student to mark", openNextUnmarked],
  [["l", "h", "ArrowRight", "ArrowLeft"], "Next and previous student", (which) =>
    openNeighbour(step(which))],
  [["u"], "Undo", undo],
  [["/"], "Find a student", () => typeIn(byId("search"), "class")],
  [["i"], "Mark one part of the rubric, or the next", nextItem],
  [["a"], "Hide or show names", () => field("anonymous").click()],
  [["Escape"], "Leave the line: marks then go to the whole submission", clearCursor],
  [["?"], "These keys", () => dialog("keys").showModal()],
];

const opensField = ["c", "Enter", "e", "g", "s", "/"];
/** @type {string | undefined} */
let typedAhead;

/**
 * A field may have to wait its turn behind a slow save. What is typed meanwhile is meant for it, and
 * must not be taken for commands.
 * @param {() => unknown} open
 */
async function openField(open) {
  typedAhead = "";
  await run(open);
  const input = document.activeElement;
  if (typedAhead && (input instanceof HTMLTextAreaElement || input instanceof HTMLInputElement)) {
    input.value = (input instanceof HTMLTextAreaElement ? input.value : "") + typedAhead;
    input.dispatchEvent(new Event("input"));
  }
  typedAhead = undefined;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const {key, target} = event;
  if (!(target instanceof HTMLElement) || document.querySelector("dialog[open]")) {
    return;
  }
  if (typedAhead !== undefined) {
    typedAhead += key.length === 1 ? key : "";
    event.preventDefault();
    return;
  }
  const isTyping = target.matches(".composer *, select, input:not([type=checkbox])");
  if (key === "Escape") {
    complain("");
    const wasComposing = document.querySelector(".composer");
    closeComposer();
    byId("files").focus({preventScroll: true});
    if (isTyping || wasComposing) {
      return;
    }
  }
  // On many keyboards the brackets need AltGr, which counts as Control and Alt.
  const isShortcut = event.metaKey || event.ctrlKey !== event.altKey;
  const pressesButton = key === "Enter" && target.matches("button, a, summary");
  const binding = bindings.find(([keys]) => keys.includes(key));
  // Holding a key down must not mark a whole class.
  const mayRepeat = bindings.findIndex((one) => one === binding) < 4;
  if (binding && !isTyping && !isShortcut && !pressesButton && !event.defaultPrevented) {
    event.preventDefault();
    if (!event.repeat || mayRepeat) {
      (opensField.includes(key) ? openField : run)(() => binding[2](binding[0].indexOf(key)));
    }
  }
}

export function setUpKeys() {
  /** @type {Record<string, string>} */
  const signs = {ArrowDown: "↓", ArrowUp: "↑", ArrowRight: "→", ArrowLeft: "←", Escape: "Esc"};
  dialog("keys").querySelector("dl")?.append(...bindings.flatMap(([keys, words]) => [
    make("dt", {},
      ...(keys.length > 4 ? ["1 … 9"] : keys).map((key) => make("kbd", {}, signs[key] ?? key))),
    make("dd", {}, words)]));
  addEventListener("keydown", onKey);
}
