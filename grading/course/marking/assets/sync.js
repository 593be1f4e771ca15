// The only talk with the server: one loop, so that no answer can overtake another.

import {Refusal, fetchClass, fetchWork, sendEdit} from "./api.js";
import {openFirst} from "./navigation.js";
import {deductionText, restoreState, rowOf, state, unsent} from "./state.js";

const pollMilliseconds = 2000;
const slowMilliseconds = 5000;

/** @type {(value?: unknown) => void} */
let endPause = () => {};

const needsWork = () => Boolean(rowOf(state.key)) && !state.work;

/** Call it after any change, which may have given the loop something to do. */
export function wake() {
  if (!state.serverTrouble && (unsent().length > 0 || needsWork())) {
    endPause();
  }
}

/** @param {import("./state.js").Sending} sending @param {string} why */
function takeBack(sending, why) {
  const {edit: {id, key, adds = []}, draft} = sending;
  const words = adds.map((mark) => mark.text || deductionText(mark) || mark.points).join(" ");
  state.outbox = state.outbox.filter((other) => other !== sending);
  state.done = state.done.filter((action) => action.id !== id);
  state.refusals = [...state.refusals, {key, why, words: words.trim()}];
  state.status = "";
  if (draft && !state.drafts[key] && rowOf(key)) {
    state.drafts = {...state.drafts, [key]: {...draft, wasRefused: true}};
  }
}

/** @param {import("./state.js").Sending} sending */
async function send(sending) {
  try {
    await sendEdit(state.root, sending.edit);
    sending.isSaved = true;
    state.status = sending.edit.undoes ? "Undone" : "Saved";
  } catch (error) {
    if (!(error instanceof Refusal)) {
      throw error;
    }
    takeBack(sending, error.message);
  }
}

/** @param {import("./api.js").Class} fresh */
function takeClass(fresh) {
  const isFirst = !state.class.id;
  state.class = fresh;
  if (isFirst) {
    restoreState();
    openFirst();
    state.dialog = state.marker ? "" : "welcome";
    state.typedName = fresh.user;
    tabs.postMessage({id: fresh.id, root: state.root});
  }
}

/** @param {import("./api.js").Work} fresh */
function takeWork(fresh) {
  const old = state.work;
  if (old && old.digest !== fresh.digest) {
    state.complaint = "This student's files have changed.";
    // The lines stay under whoever is typing.
    if (state.editor) {
      return false;
    }
  }
  // What is the same stays the same object, and so is not drawn again.
  /** @template T @param {T} before @param {T} now */
  const kept = (before, now) => (JSON.stringify(before) === JSON.stringify(now) ? before : now);
  state.work = old ? {...fresh, files: kept(old.files, fresh.files)} : fresh;
  return true;
}

async function fetchNews() {
  const fresh = await fetchClass(state.root, state.class.version);
  if (fresh) {
    takeClass(fresh);
  }
  const {key, class: {version}} = state;
  if (rowOf(key) && (!state.work || state.workVersion !== version)) {
    const work = await fetchWork(state.root, key);
    if (key !== state.key || !takeWork(work)) {
      return;
    }
    state.workVersion = version;
  }
  state.outbox = unsent().length < state.outbox.length ? unsent() : state.outbox;
}

/** @param {() => void} draw */
export async function keepInSync(draw) {
  for (;;) {
    const slow = setTimeout(() => {
      state.serverTrouble = state.serverTrouble ||
        "The server does not answer. Is 'gradekit mark' suspended?";
      draw();
    }, slowMilliseconds);
    try {
      const [next] = unsent();
      if (next) {
        await send(next);
      } else if (!document.hidden || state.outbox.length > 0 || !state.work) {
        await fetchNews();
      }
      state.serverTrouble = "";
    } catch (error) {
      state.serverTrouble = error instanceof Error ? error.message : String(error);
    }
    clearTimeout(slow);
    draw();
    const wasSaving = state.outbox.length > 0 && state.workVersion === state.class.version;
    if (state.serverTrouble || !(unsent().length > 0 || wasSaving || needsWork())) {
      await new Promise((resolve) => {
        endPause = resolve;
        setTimeout(resolve, pollMilliseconds);
      });
    }
  }
}

// A server that is started again has a new secret, which the first tab to open it tells the others.
const tabs = new BroadcastChannel("marking");
tabs.addEventListener("message", ({data: {id, root}}) => {
  if (id === state.class.id && root !== state.root) {
    state.root = root;
    state.class.version = 0;
    state.workVersion = 0;
    endPause();
  }
});
document.addEventListener("visibilitychange", () => endPause());
