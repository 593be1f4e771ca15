// Every event changes the state, and then the page is drawn from it, before the next event.

import {editorField, leaveScore, openScore, showDraft} from "./editors.js";
import {onKey} from "./keys.js";
import {openFirst} from "./navigation.js";
import {pageView} from "./page.js";
import {checkOf, openDraft, state, storeState, unsent} from "./state.js";
import {keepInSync, wake} from "./sync.js";
import {effects, element, render} from "./view.js";

// Drawing moves the focus, and the events that tell of that are not the marker's doing.
let isDrawing = false;

function showDialog() {
  const dialog = /** @type {HTMLDialogElement} */ (element("dialog"));
  if (state.dialog && !dialog.open) {
    dialog.showModal();
    dialog.querySelector("input")?.select();
  } else if (!state.dialog && dialog.open) {
    dialog.close();
    element("#files")?.focus({preventScroll: true});
  }
}

function draw() {
  if (isDrawing) {
    return;
  }
  isDrawing = true;
  try {
    const focused = document.activeElement;
    // However a comment's box came to be open, what is typed is for it.
    if (!state.editor && openDraft() && !focused?.matches("select, input:not([type=checkbox])")) {
      showDraft();
    }
    document.body.dataset.pane = state.pane;
    document.title = `Marking ${state.class.title}`;
    render(document.body, pageView());
    showDialog();
    if (state.editor && !focused?.isConnected) {
      editorField()?.focus();
    }
    effects.splice(0).forEach((effect) => effect());
    if (state.key && location.pathname + location.hash !== `${state.root}#${state.key}`) {
      history.replaceState(null, "", `${state.root}#${state.key}`);
    }
    storeState();
  } finally {
    isDrawing = false;
    wake();
  }
}

/** @param {FocusEvent} event */
function onFocus({target}) {
  if (isDrawing || !(target instanceof HTMLElement) || (state.editor && target === editorField())) {
    return;
  }
  const check = checkOf(target.dataset.check ?? "");
  if (!leaveScore()) {
    effects.push(() => editorField()?.focus());
  } else if (check) {
    openScore(check);
  } else if (target.matches(".composer *")) {
    state.editor = {kind: "comment"};
  } else if (target.matches("select, input:not([type=checkbox])")) {
    state.editor = undefined;
  }
}

/** @param {MouseEvent} event */
function beforeClick(event) {
  const {target, detail} = event;
  if (!(target instanceof Element) || target.closest("input, textarea, select, dialog")) {
    return;
  }
  // The second click of a double click would repeat a deduction, or land on something else.
  if ((detail > 1 && !target.closest(".repeats, summary")) || !leaveScore()) {
    event.preventDefault();
    event.stopPropagation();
    draw();
  } else if (detail > 0 && target.closest(":is(button, a):not(.composer *)")) {
    // After a click, Enter is for the code again.
    effects.push(() =>
      (state.editor ? editorField() : element("#files"))?.focus({preventScroll: true}));
  }
}

addEventListener("keydown", onKey);
addEventListener("focusin", onFocus);
addEventListener("click", beforeClick, {capture: true});
addEventListener("hashchange", openFirst);
for (const type of ["keydown", "focusin", "click", "input", "submit", "hashchange"]) {
  addEventListener(type, draw);
}
// These do not bubble, so the state has changed only by the next frame.
for (const type of ["scroll", "cancel", "close"]) {
  addEventListener(type, () => requestAnimationFrame(draw), {capture: true});
}
addEventListener("beforeunload", (event) => {
  const hasTyped = Object.values(state.drafts).some(({text}) => text.trim()) ||
    (state.editor?.kind === "score" && state.editor.typed);
  if (unsent().length > 0 || hasTyped) {
    event.preventDefault();
  }
});

draw();
keepInSync(draw);
