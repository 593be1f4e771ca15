// What the server sends and takes. Only `lines` and `evidence` are markup, which it has escaped.

/**
 * @typedef {"unmarked" | "marked" | "look_again" | "conflict" | "incomplete"} State
 * @typedef {{id: string, text: string, points: number, cap?: number}} Deduction
 * @typedef {{id: string, title: string, points: number, deductions: Deduction[]}} Check
 * @typedef {{id: string, name: string, keys: string[]}} Person
 * @typedef {{key: string, digest: string, people: Person[], states: Record<string, State>,
 *   scores: Record<string, number>}} Row
 * @typedef {{heading: string, keys: string[]}} Group
 * @typedef {{text: string, check: string, points: number, uses: number}} EarlierComment
 * @typedef {{id: string, version: number, title: string, user: string, checks: Check[],
 *   rows: Row[], groups: Group[], comments: EarlierComment[]}} Class
 *
 * @typedef {{file: string, line: number}} Place
 * @typedef {Place & {id: string, kind: "note" | "verdict", check: string, deduction: string,
 *   points: number | null, text: string, by: string}} Mark
 * @typedef {Mark & {original: string, taken: number | null, unsaved?: boolean}} LiveMark
 * @typedef {{id: string, by: string, at: string, score: number}} Side
 * @typedef {{state: State, why: string, score: number, sides: Side[]}} Standing
 * @typedef {{id: string, by: string, at: string, sheet: string, undone: boolean, others: number,
 *   added: Mark[], removed: Mark[]}} Action
 * @typedef {{total: string, standings: Record<string, Standing>, live: LiveMark[],
 *   latest: string[], missing: string[], history: Action[]}} Marks
 * @typedef {Place & {title: string, points: string, others: number, message: string,
 *   evidence: string}} Problem
 * @typedef {Place & {tone: string, label: string, text: string}} Remark
 * @typedef {{name: string, lines: string[], left_out: string}} SourceFile
 * @typedef {{key: string, digest: string, summary: string[], files: SourceFile[],
 *   problems: Problem[], remarks: Remark[], marks: Marks}} Work
 *
 * @typedef {{kind: "note" | "verdict", check: string, file?: string, line?: number,
 *   quote?: string, deduction?: string, points?: number, text?: string,
 *   replaces?: string}} NewMark
 * @typedef {object} Change
 * @property {NewMark[]} [adds]
 * @property {string[]} [removes] The ids of marks
 * @property {string} [undoes] The id of an action
 * @property {string[]} [group] The keys of all who get what is added
 * @property {boolean} [everywhere] Every copy of the note that is replaced is reworded alike
 * @property {string} [keeps] The side of a conflict that a verdict keeps, or "" for all
 * @property {string} [digest] Of the work that it was made on, if that is not the one in view
 * @typedef {Change & {id: string, by: string, key: string, saw: string[], missed: string[]}} Edit
 */

/** The server has read the request, and sending it again would not help. */
export class Refusal extends Error {}

const patienceMilliseconds = 30000;

/** @param {string} url @param {RequestInit} [options] */
async function ask(url, options) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patienceMilliseconds);
  const [status, text] = await fetch(url, {...options, signal: stop.signal})
    .then(async (response) => [response.status, await response.text()])
    .catch(() => [0, ""]);
  clearTimeout(timer);
  if (status === 0 || status === 403) {
    throw new Error(`The server ${status === 0 ? "does not answer" : "has a new address"}. ` +
      `Have 'gradekit mark' run with --port ${location.port}, and open its address in this ` +
      "browser: this tab then goes on.");
  }
  if (status !== 200) {
    throw new (status === 400 ? Refusal : Error)(String(text));
  }
  return JSON.parse(String(text));
}

/**
 * Null if nothing has changed.
 * @param {string} root @param {number} version @returns {Promise<Class | null>}
 */
export const fetchClass = (root, version) => ask(`${root}class/${version}`);

/** @param {string} root @param {string} key @returns {Promise<Work>} */
export const fetchWork = (root, key) => ask(`${root}work/${key}`);

/**
 * An edit counts once, however often it is sent.
 * @param {string} root @param {Edit} edit
 */
export const sendEdit = (root, edit) => ask(`${root}edit`,
  {method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(edit)});

let lastMicrosecond = 0;

/** In the form of the server's own, and later than this tab's last. */
export function newActionId() {
  lastMicrosecond = Math.max(lastMicrosecond + 1, Date.now() * 1000);
  const digits = new Date(lastMicrosecond / 1000).toISOString().replace(/\D/g, "");
  const [chance] = crypto.getRandomValues(new Uint32Array(1));
  return [digits.slice(0, 8), digits.slice(8, 14), String(lastMicrosecond).slice(-6),
    chance.toString(16).padStart(8, "0")].join("-");
}
