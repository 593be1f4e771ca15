// The student's files, and the cursor that says which line a mark is for.

import {button, byId, countOf, make, span} from "./dom.js";
import {nameMask, nameOf, namesAreHidden, openRow} from "./names.js";
import {on, session} from "./session.js";

/** @typedef {import("./api.js").Place} Place */
/** @typedef {Place & {element: HTMLElement, markup: string}} Line */

/** @type {Line[]} */
let lines = [];
/** A place in `lines`, or -1 for the submission as a whole. */
let cursor = -1;

/** @param {Place} place */
const indexOf = (place) =>
  lines.findIndex(({file, line}) => file === place.file && line === place.line);

/**
 * Where remarks and marks at this place go. It is made when first needed.
 * @param {Place} place
 */
export function marginAt(place) {
  const line = lines[indexOf(place)]?.element;
  if (!line) {
    return byId("general");
  }
  if (!line.nextElementSibling?.matches(".margin")) {
    line.after(make("div", {className: "margin"}));
  }
  return /** @type {HTMLElement} */ (line.nextElementSibling);
}

/** @param {Place} place */
export const isShown = (place) => indexOf(place) >= 0;

/**
 * With its text, by which the line is found again in a resubmission.
 * @param {Place} place
 */
export function quoted({file, line}) {
  const markup = lines[indexOf({file, line})]?.markup ?? "";
  return {file, line, quote: (make("div", {innerHTML: markup}).textContent ?? "").trim()};
}

/** @returns {Place} */
export const cursorPlace = () =>
  ({file: lines[cursor]?.file ?? "", line: lines[cursor]?.line ?? 0});

/** @param {number} index @param {ScrollLogicalPosition} block */
function setCursor(index, block = "nearest") {
  lines[cursor]?.element.classList.remove("cursor");
  cursor = index;
  lines[cursor]?.element.classList.add("cursor");
  lines[cursor]?.element.scrollIntoView({block});
}

export const clearCursor = () => setCursor(-1);

/** @param {Place} place */
export function goTo(place) {
  document.body.dataset.pane = "code";
  setCursor(indexOf(place), "center");
  if (cursor < 0) {
    byId("files").scrollTop = 0;
  }
}

/**
 * From the first line in view, if the cursor has been scrolled away.
 * @param {number} step
 */
export function moveCursor(step) {
  const view = byId("files").getBoundingClientRect();
  /** @param {Line} line */
  const isInView = ({element}) => {
    const {top, bottom} = element.getBoundingClientRect();
    return bottom > view.top + 32 && top < view.bottom;
  };
  const from = cursor >= 0 && isInView(lines[cursor]) ? cursor + step : lines.findIndex(isInView);
  setCursor(Math.min(Math.max(from, 0), lines.length - 1));
}

/**
 * @param {1 | -1} step
 * @param {(line: Line) => boolean} isWanted
 * @param {ScrollLogicalPosition} block
 */
function seek(step, isWanted, block) {
  for (let at = cursor + step; at >= 0 && at < lines.length; at += step) {
    if (isWanted(lines[at])) {
      setCursor(at, block);
      return;
    }
  }
}

/** @param {1 | -1} step */
export function moveToFile(step) {
  cursor = Math.max(cursor, 0);
  seek(step, ({line}) => line === 1, "start");
}

/** @param {1 | -1} step */
export const moveToRemark = (step) =>
  seek(step, ({element}) => Boolean(element.nextElementSibling?.matches(".margin:not(:empty)")),
    "center");

/** @param {import("./api.js").SourceFile} file @param {(text: string) => string} mask */
function fileView(file, mask) {
  const body = make("div", {className: "lines", innerHTML: file.lines
    .map((markup, at) => `<div class="line" data-line="${at + 1}"><code>${markup}</code></div>`)
    .join("")});
  [...body.children].forEach((element, at) => lines.push({file: file.name, line: at + 1,
    element: /** @type {HTMLElement} */ (element), markup: file.lines[at]}));
  // In code, only comments and strings: a student called Max may well have a variable max.
  const prose = body.querySelector(".k") ? ".c, .l" : "code";
  for (const part of namesAreHidden() ? body.querySelectorAll(prose) : []) {
    part.textContent = mask(part.textContent ?? "");
  }
  return make("section", {className: "file"},
    make("h3", {}, mask(file.name), " ",
      span("quiet", file.left_out || countOf(file.lines.length, "line"))), body);
}

function drawWork() {
  const {key, files, remarks} = session.work;
  const mask = nameMask();
  const row = openRow();
  byId("who").textContent = row ? nameOf(row) : "";
  Object.assign(byId("feedback"), {href: `feedback/${key}`, hidden: namesAreHidden()});
  lines = [];
  cursor = -1;
  const views = files.map((file) => fileView(file, mask));
  byId("files").replaceChildren(make("div", {id: "general", className: "margin"}), ...views,
    views.length > 0 ? "" : make("p", {className: "empty"}, "There are no files to show."));
  byId("files").scrollTop = 0;
  byId("tabs").replaceChildren(...files.map(({name}, at) => button(mask(name), () => {
    setCursor(indexOf({file: name, line: 1}));
    views[at].scrollIntoView();
  })));
  byId("tabs").hidden = files.length < 2;
  for (const remark of remarks.filter(isShown)) {
    marginAt(remark).append(make("div", {className: `remark ${remark.tone}`},
      make("strong", {}, `${remark.label}: `), mask(remark.text)));
  }
  showFileInView();
  document.body.dataset.pane = "code";
}

function showFileInView() {
  const top = byId("files").getBoundingClientRect().top;
  const current = [...document.querySelectorAll(".file")]
    .findIndex((file) => file.getBoundingClientRect().bottom > top + 60);
  [...byId("tabs").children].forEach((tab, at) => tab.classList.toggle("current", at === current));
}

/** @param {() => void} onPick Called when a line has been clicked, and is the cursor's */
export function setUpCodeView(onPick) {
  on("work", drawWork);
  byId("files").addEventListener("scroll", showFileInView);
  byId("files").addEventListener("click", ({target}) => {
    const line = target instanceof Element && target.closest(".line");
    // Someone who drags over the code wants to copy it.
    if (line && getSelection()?.type !== "Range") {
      setCursor(lines.findIndex(({element}) => element === line));
      onPick();
    }
  });
}
