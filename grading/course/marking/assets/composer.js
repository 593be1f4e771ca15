// The box in which a marker writes a comment, or picks a deduction or an earlier comment.

import {cancelEditor, saveDraft, suggestionsFor, useInDraft} from "./editors.js";
import {openChecks, state, titleOf} from "./state.js";
import {afterDrawing, bound, button, element, m, minus, select, span} from "./view.js";

/** @typedef {import("./state.js").Draft} Draft */

/**
 * The suggestions may change under the marker, so a pick is not kept by its place among them.
 * @param {import("./api.js").NewMark} mark
 */
const keyOf = (mark) => JSON.stringify(mark);

/** @param {Draft} draft @param {KeyboardEvent} event */
function onTextKey(draft, event) {
  const suggestions = suggestionsFor(draft);
  const at = suggestions.findIndex(({mark}) => keyOf(mark) === draft.picked);
  const step = Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp");
  if (step !== 0 && suggestions.length > 0) {
    event.preventDefault();
    const next = suggestions[Math.min(at + step, suggestions.length - 1)];
    draft.picked = next && keyOf(next.mark);
    afterDrawing(() => element(".picked")?.scrollIntoView({block: "nearest"}));
  } else if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    if (draft.picked) {
      useInDraft(draft, JSON.parse(draft.picked));
    } else {
      saveDraft(draft);
    }
  }
}

/**
 * Which check a comment is on, and what it takes from it.
 * @param {Draft} draft
 */
function costView(draft) {
  const checks =
    state.class.checks.filter((one) => openChecks().includes(one) || one.id === draft.check);
  const points = bound(draft.points, (text) => {
    draft.points = text;
    draft.check = draft.check || checks[0].id;
  });
  return m("span", {hidden: checks.length === 0 || Boolean(draft.replaces?.deduction)},
    m("label", "Take off ", m("input[name=points][inputmode=decimal][placeholder=0]", points)),
    " in ",
    select("[name=check][aria-label=Part of the rubric]", draft.check, (id) => (draft.check = id),
      [["", "No part of the rubric"], ...checks.map((one) => [one.id, titleOf(one)])]));
}

/** @param {Draft} draft */
export function composerView(draft) {
  const {replaces, group, place} = draft;
  const placeholder = replaces?.deduction
    ? "Say more about this deduction"
    : `Write a comment${place.line > 0 ? "" : " on the whole submission"}, or pick one below`;
  const uses = state.class.comments.find(({text, check, points}) => !replaces?.deduction &&
    text === replaces?.text && check === replaces.check && points === (replaces.points ?? 0))?.uses;
  const text = bound(draft.text, (typed) => Object.assign(draft, {text: typed, picked: undefined}));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    saveDraft(draft);
  };
  return m("form.composer", {onsubmit},
    m("strong", {hidden: !group}, `For all ${group?.length} students of the group`),
    m("textarea[rows=2][aria-label=Comment]",
      {placeholder, ...text, onkeydown: (/** @type {any} */ event) => onTextKey(draft, event)}),
    m(".suggestions", suggestionsFor(draft).map(({label, aside, points, mark}) => button(
      [span("cost", points > 0 ? minus(points) : ""), span("name", label), span("quiet", aside)],
      () => useInDraft(draft, mark),
      `[tabindex=-1]${keyOf(mark) === draft.picked ? ".picked" : ""}`))),
    m(".controls", costView(draft), button("Cancel", cancelEditor),
      uses && uses > 1 ? button(`Change all ${uses}`, () => saveDraft(draft, true)) : "",
      m("button.primary", "Save")));
}
