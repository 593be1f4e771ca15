// Names, or what stands for them while they are hidden.

import {field} from "./dom.js";
import {session} from "./session.js";

export const namesAreHidden = () => field("anonymous").checked;

/** @param {import("./api.js").Row} row */
export const nameOf = (row) => (namesAreHidden()
  ? `Student ${row.key.slice(0, 5).toUpperCase()}`
  : row.people.map(({id, name}) => name || id).join(" & "));

export const openRow = () => session.class.rows.find(({key}) => key === session.work.key);

/** Blots the open student's names and ids out of a text, if names are hidden. */
export function nameMask() {
  const people = namesAreHidden() ? openRow()?.people ?? [] : [];
  const words = people.flatMap(({id, name}) => `${id} ${name}`.match(/[\p{L}\p{N}]{2,}/gu) ?? []);
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(${words.join("|")})(?![\\p{L}\\p{N}])`, "giu");
  return (/** @type {string} */ text) => (words.length > 0 ? text.replace(pattern, "•••") : text);
}
