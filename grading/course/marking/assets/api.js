// What the server sends and takes. Only `lines` and `evidence` are markup, which it has escaped.

/**
 * @typedef {"unmarked" | "marked" | "look_again" | "conflict"} State
 * @typedef {{id: string, text: string, points: number, cap?: number}} Deduction
 * @typedef {{id: string, title: string, points: number, deductions: Deduction[]}} Check
 * @typedef {{id: string, name: string}} Person
 * @typedef {{key: string, people: Person[], states: Record<string, State>,
 *   scores: Record<string, number>}} Row
 * @typedef {{heading: string, keys: string[]}} Group
 * @typedef {{text: string, check: string, points: number, uses: number}} EarlierComment
 * @typedef {{version: number, title: string, user: string, checks: Check[], rows: Row[],
 *   groups: Group[], comments: EarlierComment[]}} Class
 *
 * @typedef {{file: string, line: number}} Place
 * @typedef {Place & {id: string, kind: "note" | "verdict", check: string, deduction: string,
 *   points: number | null, text: string, by: string}} Mark
 * @typedef {{state: State, why: string, score: number}} Standing
 * @typedef {{id: string, by: string, at: string, sheet: string, undone: boolean, others: number,
 *   added: Mark[], removed: Mark[]}} Action
 * @typedef {{total: string, standings: Record<string, Standing>, live: Mark[],
 *   taken: Record<string, number>, history: Action[]}} Marks
 * @typedef {Place & {title: string, points: string, others: number, message: string,
 *   evidence: string}} Problem
 * @typedef {Place & {tone: string, label: string, text: string}} Remark
 * @typedef {{name: string, lines: string[], left_out: string}} SourceFile
 * @typedef {{key: string, digest: string, summary: string[], files: SourceFile[],
 *   problems: Problem[], remarks: Remark[], marks: Marks}} Work
 *
 * @typedef {{kind: "note" | "verdict", check: string, file?: string, line?: number,
 *   quote?: string, deduction?: string, points?: number, text?: string}} NewMark
 * @typedef {object} Change
 * @property {NewMark[]} [adds]
 * @property {string[]} [removes] The ids of marks
 * @property {string} [undoes] The id of an action
 * @property {string[]} [group] The keys of all who get what is added
 * @property {string} [everywhere] A mark, every copy of which is reworded as the one added
 * @typedef {Change & {by: string, key: string, digest: string, saw: string[]}} Edit
 */

/** @param {string} path @param {RequestInit} [options] */
async function ask(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("The server does not answer. Run 'gradekit mark' again, and open its address.");
  });
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return response.json();
}

/**
 * Null if nothing has changed.
 * @param {number} version
 * @returns {Promise<Class | null>}
 */
export const fetchClass = (version) => ask(`class/${version}`);

/** @param {string} key @returns {Promise<Work>} */
export const fetchWork = (key) => ask(`work/${key}`);

/** @param {Edit} edit @returns {Promise<{id: string, marks: Marks}>} */
export const sendEdit = (edit) => ask("edit",
  {method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(edit)});
