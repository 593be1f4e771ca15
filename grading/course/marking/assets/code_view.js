// The student's files, with remarks, marks and the comment box at their lines.

import {composerView} from "./composer.js";
import {openComposer} from "./editors.js";
import {noteView} from "./marks_view.js";
import {everyone, mask, maskMarkup, nameOf} from "./names.js";
import {goTo, isShown, openNeighbour} from "./navigation.js";
import {liveMarks, nowhere, openDraft, rowOf, state} from "./state.js";
import {afterDrawing, button, countOf, m, memo, span} from "./view.js";

/** @typedef {import("./api.js").Place} Place */

/** @param {string} markup @param {number} line @param {unknown} [margin] */
const lineView = (markup, line, isCursor = false, margin = "") => m(".row",
  m(".line", {"data-line": line, "className": isCursor ? "cursor" : ""},
    m("code", {innerHTML: markup})),
  margin);

// There may be thousands of lines. Mithril passes over a view that is the very same as last time.
const plainFiles = memo(() => [state.work?.files, state.hidesNames && everyone()], () =>
  (state.work?.files ?? []).map(({name, lines}) => {
    const isCode = /\.(c|h|cc|hh|[ch]pp|[ch]xx|[ch]\+\+|[it]pp|inl)$/i.test(name);
    const masked = lines.map((markup) =>
      maskMarkup(markup, (parent) => !isCode || Boolean(parent?.matches(".c, .l"))));
    return {masked, views: masked.map((markup, at) => lineView(markup, at + 1))};
  }));

/** @param {Place} place */
const placeKey = (place) => (isShown(place) ? `${place.line}:${place.file}` : "");

/** What goes under each line, by placeKey(). The comment box has a slot of its own. */
function margins() {
  /** @type {Map<string, {place: Place, remarks: object[], notes: object[], composer: unknown}>} */
  const all = new Map();
  /** @param {Place} place */
  const at = (place) => {
    const margin = all.get(placeKey(place)) ?? {place, remarks: [], notes: [], composer: ""};
    all.set(placeKey(place), margin);
    return margin;
  };
  at(nowhere);
  at(state.cursor);
  for (const remark of state.work?.remarks.filter(isShown) ?? []) {
    at(remark).remarks.push(m(".remark", {className: remark.tone},
      m("strong", `${remark.label}: `), mask(remark.text)));
  }
  for (const note of liveMarks().filter(({kind}) => kind === "note")) {
    at(note).notes.push(noteView(note));
  }
  const draft = openDraft();
  if (draft) {
    at(draft.place).composer = composerView(draft);
  }
  return all;
}

/** @param {string} file @param {MouseEvent} event */
function pickLine(file, {target}) {
  const line = target instanceof Element ? target.closest(".line") : null;
  // Someone who drags over the code wants to copy it.
  if (line instanceof HTMLElement && getSelection()?.type !== "Range") {
    state.cursor = {file, line: Number(line.dataset.line)};
    openComposer(state.cursor);
  }
}

/**
 * @param {import("./api.js").SourceFile} file @param {number} index
 * @param {ReturnType<typeof margins>} all
 */
function fileView({name, lines, left_out: leftOut}, index, all) {
  const {masked, views} = plainFiles()[index];
  const rows = [...views];
  for (const [key, {place: {file, line}, remarks, notes, composer}] of all) {
    if (key && file === name) {
      const isEmpty = remarks.length + notes.length === 0 && !composer;
      rows[line - 1] = lineView(masked[line - 1], line, key === placeKey(state.cursor),
        isEmpty ? "" : m(".margin", remarks, notes, composer));
    }
  }
  const href = `${state.root}file/${state.key}/${encodeURIComponent(name)}`;
  const download = m("a", {href, download: mask(name.split("/").pop() ?? "")},
    state.hidesNames ? "Download it, with any name in it" : "Download it");
  return m("section.file", {key: `${state.work?.digest} ${name}`},
    m("h3", mask(name), " ",
      span("quiet", leftOut ? [leftOut, " ", download] : countOf(lines.length, "line"))),
    m(".lines", {onclick: (/** @type {MouseEvent} */ event) => pickLine(name, event)}, rows));
}

/** @param {{target: HTMLElement}} event */
function noteFileInView({target}) {
  const {top} = target.getBoundingClientRect();
  state.fileInView = [...target.querySelectorAll(".file")]
    .findIndex((file) => file.getBoundingClientRect().bottom > top + 60);
}

/** @param {string} file @param {number} index */
function showFile(file, index) {
  goTo({file, line: 1});
  afterDrawing(() => document.querySelectorAll(".file")[index].scrollIntoView());
}

function whyNoFiles() {
  if (state.work || !state.class.id) {
    return state.work?.files.length === 0 ? "There are no files to show." : "";
  }
  return rowOf(state.key) ? "Loading…" : "There is no submission to show.";
}

export function workView() {
  const row = rowOf(state.key);
  const files = state.work?.files ?? [];
  const all = margins();
  const general = all.get("");
  return m("main#work",
    m(".heading", m("h2#who", row ? nameOf(row) : ""), m("strong#total", state.work?.marks.total),
      m("a#feedback[target=_blank]",
        {href: `${state.root}feedback/${state.key}`, hidden: state.hidesNames}, "Their feedback"),
      button("‹", () => openNeighbour(-1), "#previous.repeats[aria-label=Previous student]"),
      button("›", () => openNeighbour(1), "#next.repeats[aria-label=Next student]")),
    m("#tabs", {hidden: files.length < 2}, files.map(({name}, at) =>
      button(mask(name), () => showFile(name, at), at === state.fileInView ? ".current" : ""))),
    m("#files[tabindex=-1]", {onscroll: noteFileInView},
      m("#general.margin", general?.notes, general?.composer),
      m("div", files.map((file, at) => fileView(file, at, all))),
      m("p.empty", {hidden: !whyNoFiles()}, whyNoFiles())));
}
