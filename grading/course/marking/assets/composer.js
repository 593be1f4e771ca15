// The box in which a marker writes a comment, or picks a deduction or an earlier comment.

import {goTo, marginAt, quoted} from "./code_view.js";
import {button, byId, make, minus, span} from "./dom.js";
import {checkOf, complain, openChecks, openDeductions, run, save, session, titleOf}
  from "./session.js";

/** @typedef {import("./api.js").NewMark} NewMark */
/** @typedef {import("./api.js").Mark} Mark */
/** @typedef {import("./api.js").Place} Place */
/** @typedef {{label: string, aside: string, points: number, mark: NewMark}} Suggestion */
/** @typedef {{place: Place, replaces?: Mark, group?: string[]}} Target */

/**
 * Words that were typed and not saved come back with their place.
 * @type {Map<string, string>}
 */
const drafts = new Map();

export const hasDraft = () => Boolean(document.querySelector("textarea")?.value.trim());

/** Keeps a marker from walking away from words that are not saved. */
export function stopsForDraft() {
  if (hasDraft()) {
    complain("Save or cancel the open comment first.");
    document.body.dataset.pane = "code";
    document.querySelector("textarea")?.focus();
  }
  return hasDraft();
}

export function closeComposer() {
  if (document.querySelector(".composer")) {
    document.querySelector(".composer")?.remove();
    complain("");
    byId("files").focus({preventScroll: true});
  }
}

/** @param {string} typed @returns {Suggestion[]} */
function suggestionsFor(typed) {
  const checks = ["", ...openChecks().map(({id}) => id)];
  const kind = /** @type {const} */ ("note");
  const deductions = openDeductions().map(({check, deduction: {id, text, points}}) =>
    ({label: text, aside: titleOf(check), points, mark: {kind, check: check.id, deduction: id}}));
  const comments = session.class.comments.filter(({check}) => checks.includes(check))
    .map(({text, check, points, uses}) => ({label: text, aside: `used ${uses}×`, points,
      mark: {kind, check, text, points: points || undefined}}));
  const words = typed.toLowerCase().split(/\s+/);
  /** @param {Suggestion} suggestion */
  const fits = ({label}) => words.every((word) => label.toLowerCase().includes(word));
  return [...deductions.filter(fits), ...comments.filter(fits).slice(0, 6)];
}

/** @param {HTMLTextAreaElement} text @param {(mark: NewMark) => void} use */
function suggestionList(text, use) {
  const list = make("div", {className: "suggestions"});
  /** @type {HTMLElement[]} */
  let options = [];
  let picked = -1;
  const draw = () => {
    picked = -1;
    options = suggestionsFor(text.value).map(({label, aside, points, mark}) =>
      make("button", {type: "button", tabIndex: -1, onclick: () => use(mark)},
        span("cost", points > 0 ? minus(points) : ""), span("name", label), span("quiet", aside)));
    list.replaceChildren(...options);
  };
  draw();
  text.addEventListener("input", draw);
  text.addEventListener("keydown", (event) => {
    const step = Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp");
    if (step !== 0 && options.length > 0) {
      event.preventDefault();
      picked = Math.min(Math.max(picked + step, -1), options.length - 1);
      options.forEach((option, at) => option.classList.toggle("picked", at === picked));
      options[picked]?.scrollIntoView({block: "nearest"});
    } else if (event.key === "Enter" && picked >= 0) {
      event.preventDefault();
      options[picked].click();
    }
  });
  return list;
}

/**
 * Which check a comment is on, and what it takes from it.
 * @param {Mark} [old]
 */
function costFields(old) {
  const checks =
    session.class.checks.filter((one) => openChecks().includes(one) || one.id === old?.check);
  const check = make("select", {name: "check"}, new Option("No part of the rubric", ""),
    ...checks.map((one) => new Option(titleOf(one), one.id)));
  check.setAttribute("aria-label", "Part of the rubric");
  check.value = old?.check ?? (checks.length === 1 ? checks[0].id : "");
  const points = make("input", {name: "points", type: "number", min: "0", step: "any",
    placeholder: "0", value: String(old?.points ?? "")});
  points.addEventListener("input", () => {
    check.value ||= checks[0].id;
  });
  const fields = make("span", {hidden: checks.length === 0 || Boolean(old?.deduction)},
    make("label", {}, "Take off ", points), " in ", check);
  return {fields, read: () => {
    if (points.valueAsNumber > 0 && !checkOf(check.value)) {
      throw new Error("Not saved: choose the part of the rubric that loses these points.");
    }
    return {check: check.value, points: points.valueAsNumber || undefined};
  }};
}

/** @param {Target} target */
export function openComposer({place, replaces, group}) {
  if (stopsForDraft()) {
    return;
  }
  closeComposer();
  const draftKey = JSON.stringify([session.work.key, place.file, place.line, replaces?.id, group]);
  const placeholder = replaces?.deduction ? "Say more about this deduction"
    : `Write a comment${place.line > 0 ? "" : " on the whole submission"}, or pick one below`;
  const text = make("textarea",
    {rows: 2, placeholder, value: drafts.get(draftKey) ?? replaces?.text ?? ""});
  text.setAttribute("aria-label", "Comment");
  text.addEventListener("input", () => drafts.set(draftKey, text.value));
  const cost = costFields(replaces);

  // The box closes at once, so that the next keys are commands. It comes back if saving fails.
  /** @param {NewMark} mark @param {string} [everywhere] */
  const use = (mark, everywhere) => {
    const margin = form.parentElement;
    closeComposer();
    run(async () => {
      const removes = replaces && !everywhere ? [replaces.id] : [];
      await save({adds: [{...mark, ...quoted(place)}], removes, group,
        everywhere}).catch((error) => {
        margin?.append(form);
        text.focus();
        throw error;
      });
      drafts.delete(draftKey);
      remember(mark);
    });
  };
  /** @param {string} [everywhere] */
  const useText = (everywhere) => {
    try {
      if (text.value.trim() || replaces?.deduction) {
        use({kind: "note", ...cost.read(), deduction: replaces?.deduction, text: text.value.trim()},
          everywhere);
      }
    } catch (error) {
      complain(error instanceof Error ? error.message : "");
    }
  };

  const uses = session.class.comments.find((one) => !replaces?.deduction &&
    one.text === replaces?.text && one.check === replaces.check &&
    one.points === (replaces.points ?? 0))?.uses ?? 0;
  const form = make("form", {className: "composer"},
    group && make("strong", {}, `For all ${group.length} students of the group`),
    text, !replaces && suggestionList(text, use),
    make("div", {className: "controls"}, cost.fields, button("Cancel", closeComposer),
      uses > 1 && button(`Change all ${uses}`, () => useText(replaces?.id)),
      make("button", {className: "primary"}, "Save")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    useText();
  });
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && !event.defaultPrevented) {
      event.preventDefault();
      form.requestSubmit();
    }
  });
  if (place.line === 0) {
    goTo(place);
  }
  marginAt(place).append(form);
  text.focus({preventScroll: true});
  form.scrollIntoView({block: "nearest"});
}

/**
 * So that a comment can be used again before the server's list comes round.
 * @param {NewMark} mark
 */
function remember({text, check, points = 0, deduction}) {
  const {comments} = session.class;
  if (text && !deduction && !comments.some((one) => one.text === text && one.check === check)) {
    comments.unshift({text, check, points, uses: 1});
  }
}
