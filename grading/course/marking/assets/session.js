// What is open, and the one way to change it. Views draw themselves when they are told to.

import {fetchClass, fetchWork, sendEdit} from "./api.js";
import {byId, field} from "./dom.js";

/** @typedef {import("./api.js").Work} Work */
/** @typedef {import("./api.js").Check} Check */

export const session = {
  marker: localStorage.getItem("marker") ?? "",
  /** @type {import("./api.js").Class} */
  class: {version: 0, title: "", user: "", checks: [], rows: [], groups: [], comments: []},
  /** @type {Work} */
  work: {key: "", digest: "", summary: [], files: [], problems: [], remarks: [],
    marks: {total: "", standings: {}, live: [], taken: {}, history: []}},
  /**
   * This tab's actions, oldest first.
   * @type {{id: string, key: string}[]}
   */
  done: [],
  saving: false,
};

/** @typedef {"class" | "work" | "marks"} Topic */
const events = new EventTarget();

/** @param {Topic} topic @param {() => void} draw */
export const on = (topic, draw) => events.addEventListener(topic, draw);

/** @param {...Topic} topics */
export const announce = (...topics) =>
  topics.forEach((topic) => events.dispatchEvent(new Event(topic)));

/** @param {string} text */
export function say(text) {
  byId("status").textContent = text;
}

/** @param {string} text */
export function complain(text) {
  Object.assign(byId("trouble"), {textContent: text, hidden: !text});
}

let queue = Promise.resolve();

/**
 * Runs commands one after another, so that a key typed ahead acts on the student it was meant for.
 * @param {() => unknown} command
 */
export function run(command) {
  queue = queue.then(command).then(() => {}, (error) => complain(error.message));
  return queue;
}

/** The checks that the marker has taken on. */
export const chosenChecks = () =>
  session.class.checks.filter((check) => [check.id, ""].includes(field("item").value));

/** Those of them that can be marked in the open submission. */
export const openChecks = () =>
  chosenChecks().filter((check) => check.id in session.work.marks.standings);

/** In the order of the keys 1 to 9. */
export const openDeductions = () =>
  openChecks().flatMap((check) => check.deductions.map((deduction) => ({check, deduction})));

/** @param {string} id */
export const checkOf = (id) => session.class.checks.find((check) => check.id === id);

/** @param {Check} check */
export const titleOf = (check) => check.title || check.id;

/**
 * A named deduction's words.
 * @param {import("./api.js").Mark} mark
 */
export const deductionText = (mark) =>
  checkOf(mark.check)?.deductions.find(({id}) => id === mark.deduction)?.text ?? mark.deduction;

/** @param {import("./api.js").Marks} marks */
function setMarks(marks) {
  session.work.marks = marks;
  const row = session.class.rows.find(({key}) => key === session.work.key);
  if (row) {
    const standings = Object.entries(marks.standings);
    row.states = Object.fromEntries(standings.map(([id, {state}]) => [id, state]));
    row.scores = Object.fromEntries(standings.map(([id, {score}]) => [id, score]));
  }
  announce("marks");
}

/**
 * Draws only what differs, if it is open already.
 * @param {string} key
 */
export async function openWork(key) {
  const work = await fetchWork(key);
  const before = session.work;
  /** @param {unknown} one @param {unknown} other */
  const differ = (one, other) => JSON.stringify(one) !== JSON.stringify(other);
  if (key !== before.key || differ({...work, marks: 0}, {...before, marks: 0})) {
    session.work = work;
    history.replaceState(null, "", `#${key}`);
    announce("work");
    setMarks(work.marks);
  } else if (differ(work.marks, before.marks)) {
    setMarks(work.marks);
  }
}

/** Takes in what other markers, other tabs and `grade` have done. */
export async function catchUp() {
  const fresh = await fetchClass(session.class.version);
  if (!fresh) {
    return;
  }
  const rubricChanged = JSON.stringify(fresh.checks) !== JSON.stringify(session.class.checks);
  session.class = fresh;
  announce("class");
  if (fresh.rows.some(({key}) => key === session.work.key)) {
    await openWork(session.work.key);
    if (rubricChanged) {
      announce("marks");
    }
  }
}

/**
 * Returns once it is on the disk, and throws if it is not.
 * @param {import("./api.js").Change} change
 */
export async function save(change) {
  const {key, digest, marks} = session.work;
  const edit = {...change, by: session.marker, key, digest, saw: marks.live.map(({id}) => id)};
  session.saving = true;
  say("Saving…");
  try {
    const reply = await sendEdit(edit);
    session.done = change.undoes
      ? session.done.filter(({id}) => id !== change.undoes)
      : [...session.done, {id: reply.id, key}];
    complain("");
    say(change.undoes ? "Undone" : "Saved");
    setMarks(reply.marks);
  } catch (error) {
    say("");
    throw new Error(`Not saved: ${error instanceof Error ? error.message : error}`);
  } finally {
    session.saving = false;
  }
}
