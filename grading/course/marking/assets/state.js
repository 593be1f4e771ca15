// All that the page knows. Commands change it at once, and never wait for the server. sync.js
// brings in `class` and `work`, and sends `outbox`. Views only read it.

import {newActionId} from "./api.js";

/** @typedef {import("./api.js").Check} Check */
/** @typedef {import("./api.js").LiveMark} LiveMark */
/** @typedef {import("./api.js").Place} Place */
/**
 * The actions that the marker has in view, and those known to be missing.
 * @typedef {{saw: string[], missed: string[]}} Seen
 *
 * A comment that is being written.
 * @typedef {object} Draft
 * @property {Place & {quote: string}} place
 * @property {string} digest Of the work in which it has that place
 * @property {Seen} [seen] When it was begun
 * @property {string} text
 * @property {string} check
 * @property {string} points As typed
 * @property {string} [picked] The suggestion that the arrow keys have chosen
 * @property {LiveMark} [replaces]
 * @property {string[]} [group]
 * @property {boolean} [wasRefused]
 *
 * @typedef {{kind: "comment"} |
 *   {kind: "score", check: string, text: string, typed: boolean, seen?: Seen}} Editor
 * @typedef {{edit: import("./api.js").Edit, draft?: Draft, isSaved?: boolean}} Sending
 */

export const nowhere = {file: "", line: 0};

/** What outlasts a reload of the tab. */
const lasting = {
  /** @type {Sending[]} Oldest first. A saved one stays until `work` shows it */
  outbox: [],
  /** @type {Record<string, Draft>} By the student's key */
  drafts: {},
  /** @type {{id: string, key: string}[]} This tab's actions, oldest first */
  done: [],
  /** @type {{key: string, why: string, words: string}[]} */
  refusals: [],
  item: "",
  part: "1",
  parts: "1",
};

export const state = {
  ...lasting,
  root: location.pathname,
  /** @type {import("./api.js").Class} */
  class: {id: "", version: 0, title: "", user: "", checks: [], rows: [], groups: [], comments: []},
  /** Of the open student. */
  key: "",
  /** @type {import("./api.js").Work | undefined} Theirs, once it has come */
  work: undefined,
  /** The class's version at which `work` was fetched. */
  workVersion: 0,
  /** @type {Place} */
  cursor: nowhere,
  /** @type {Editor | undefined} While there is one, no key is a command */
  editor: undefined,
  /** @type {{key: string, draft: Draft} | undefined} */
  cancelled: undefined,
  marker: localStorage.getItem("marker") ?? "",
  hidesNames: localStorage.getItem("anonymous") === "true",
  search: "",
  show: "all",
  /** @type {"class" | "code" | "marks"} The one in front, on a narrow screen */
  pane: "code",
  fileInView: 0,
  /** @type {"" | "welcome" | "keys"} */
  dialog: "",
  typedName: "",
  status: "",
  complaint: "",
  serverTrouble: "",
};

export function storeState() {
  if (state.class.id) {
    const kept = Object.entries(state).filter(([name]) => name in lasting);
    sessionStorage.setItem(state.class.id, JSON.stringify(Object.fromEntries(kept)));
    localStorage.setItem("anonymous", String(state.hidesNames));
  }
}

export function restoreState() {
  Object.assign(state, JSON.parse(sessionStorage.getItem(state.class.id) ?? "{}"));
}

export const unsent = () => state.outbox.filter(({isSaved}) => !isSaved);

/** @param {string} key */
const editsOf = (key) => state.outbox.map(({edit}) => edit).filter((edit) => edit.key === key);

/** @param {string} key */
export const rowOf = (key) => state.class.rows.find((row) => row.key === key);

export const openDigest = () => state.work?.digest ?? rowOf(state.key)?.digest ?? "";

/** @returns {Draft | undefined} */
export const openDraft = () => state.drafts[state.key];

/** @returns {Seen} */
const inView = () => ({
  saw: [...state.work?.marks.latest ?? [], ...editsOf(state.key).map(({id}) => id)],
  missed: state.work?.marks.missing ?? [],
});

/** For an editor to keep: whoever is typing does not see what comes meanwhile. */
export const seenSoFar = () => state.work && inView();

/**
 * Puts a change to the open student in the outbox. It has seen what the marker has, and no more.
 * @param {import("./api.js").Change} change @param {Draft} [draft] To come back if it is refused
 */
export function submit(change, draft, seen = inView()) {
  const {key} = state;
  const id = newActionId();
  const edit = {digest: openDigest(), ...change, id, by: state.marker, key, ...seen};
  // A comment that waits is in no conflict with what its own author does meanwhile.
  const waiting = openDraft();
  if (waiting?.seen && waiting !== draft) {
    waiting.seen = {...waiting.seen, saw: [...waiting.seen.saw, id]};
  }
  state.outbox = [...state.outbox, {edit, draft}];
  state.done = change.undoes
    ? state.done.filter((one) => one.id !== change.undoes)
    : [...state.done, {id, key}];
  state.complaint = "";
}

/** The open student's, with the outbox's changes made. */
export function liveMarks() {
  let marks = state.work?.marks.live ?? [];
  for (const {id, by, adds = [], removes = [], undoes} of editsOf(state.key)) {
    /** @type {LiveMark[]} */
    const added = adds.map((mark, at) => ({
      ...nowhere, deduction: "", text: "", ...mark, points: mark.points ?? null, by,
      id: `${id}.${at + 1}`, taken: null, unsaved: true,
      original: marks.find((old) => old.id === mark.replaces)?.original ?? `${id}.${at + 1}`,
    }));
    /** @param {LiveMark} old */
    const goes = (old) => removes.includes(old.id) ||
      [id, undoes].includes(old.id.split(".")[0]) ||
      adds.some(({kind, check, replaces}) => replaces === old.id ||
        (kind === "verdict" && old.kind === kind && old.check === check));
    marks = [...marks.filter((old) => !goes(old)), ...added];
  }
  return marks;
}

/**
 * A check whose verdict is in the outbox is taken for marked.
 * @param {string} key @param {string} check @param {import("./api.js").State} stored
 */
export function expectedState(key, check, stored) {
  const edits = editsOf(key);
  const finishes = edits.some(({id, adds = []}) => !edits.some(({undoes}) => undoes === id) &&
    adds.some((mark) => mark.kind === "verdict" && mark.check === check));
  return finishes ? "marked" : stored;
}

/**
 * Nothing if the check cannot be marked. Until the work has come, it goes by the class list.
 * @param {Check} check @returns {import("./api.js").Standing | undefined}
 */
export function standingOf({id}) {
  const row = rowOf(state.key);
  const listed =
    row?.states[id] && {state: row.states[id], score: row.scores[id], why: "", sides: []};
  const stored = state.work ? state.work.marks.standings[id] : listed;
  const expected = stored && expectedState(state.key, id, stored.state);
  return stored && expected && expected !== stored.state
    ? {...stored, state: expected, why: "", sides: []}
    : stored;
}

/** The checks that the marker has taken on. */
export function chosenChecks() {
  const chosen = state.class.checks.filter(({id}) => id === state.item);
  return chosen.length > 0 ? chosen : state.class.checks;
}

/** Those of them that can be marked in the open submission. */
export const openChecks = () => chosenChecks().filter(standingOf);

/** In the order of the keys 1 to 9. */
export const openDeductions = () =>
  openChecks().flatMap((check) => check.deductions.map((deduction) => ({check, deduction})));

export const openGroups = () => state.class.groups.filter(({keys}) => keys.includes(state.key));

/** @param {string} id */
export const checkOf = (id) => state.class.checks.find((check) => check.id === id);

/** @param {Check} check */
export const titleOf = (check) => check.title || check.id;

/**
 * A named deduction's words.
 * @param {{check: string, deduction?: string}} mark
 */
export const deductionText = ({check, deduction = ""}) =>
  checkOf(check)?.deductions.find(({id}) => id === deduction)?.text ?? deduction;
