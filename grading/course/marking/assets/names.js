// Names, or what stands for them while they are hidden.

import {rowOf, state} from "./state.js";
import {memo} from "./view.js";

/** @typedef {import("./api.js").Person} Person */

const blot = "•••";
const address = /[\p{L}\p{N}._%+-]{1,64}@[\p{L}\p{N}-]+(\.[\p{L}\p{N}-]+)+/gu;
const word = /[\p{L}\p{M}\p{N}]+/gu;
// "MeiChen2" has three.
const partOfWord =
  /\p{N}+|(\p{Lo}\p{M}*)+|(\p{Lu}\p{M}*)+(?!\p{Ll})|\p{Lu}?[^\p{Lu}\p{Lo}\p{N}]+/gu;
const unspacedScript =
  /[\p{sc=Han}\p{sc=Hang}\p{sc=Hira}\p{sc=Kana}ー\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]+/gu;
// What follows the letter of "\n", "%s" or "[1m".
const wordAfterEscape = /(?<=[\\%\d][a-z])[\p{L}\p{M}\p{N}]+/gu;

/** @type {Record<string, string>} */
const plainLetters = {ß: "ss", ø: "o", ł: "l", đ: "d", ı: "i", æ: "ae", œ: "oe", þ: "th"};

/**
 * Without case or accents.
 * @param {string} text
 */
export const folded = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "")
  .replace(/[ßøłđıæœþ]/g, (letter) => plainLetters[letter]).normalize("NFC");

/** @param {import("./api.js").Row} row */
export const nameOf = (row) => (state.hidesNames
  ? `Student ${row.key.slice(0, 5).toUpperCase()}`
  : row.people.map(({id, name}) => name || id).join(" & "));

/**
 * The words of their names, and the longer forms that can be nothing else: "meichen", "mchen".
 * @param {Person[]} people
 */
function wordsFor(people) {
  const names = new Set();
  const handles = new Set();
  for (const {id, name, keys} of people) {
    // As written, since folding drops the marks of Thai and kana.
    name.match(unspacedScript)?.filter((run) => run.length > 1).forEach((run) => names.add(run));
    const withoutUmlauts = name.normalize("NFC").replace(/[äöü]/gi, "$&e");
    for (const spelling of [name || id, withoutUmlauts]) {
      const parts = folded(spelling).match(word) ?? [];
      parts.filter((part) => part.length > 1).forEach((part) => names.add(part));
      const pairs = parts.flatMap((one) => parts.filter((other) => other !== one)
        .flatMap((other) => [one + other, one[0] + other]));
      pairs.filter((pair) => pair.length > 4).forEach((pair) => handles.add(pair));
      handles.add(parts.length > 1 ? parts.join("") : "");
    }
    const ids = [id, ...keys].map((key) => folded(key).split("@")[0]);
    for (const part of ids.join(" ").match(word) ?? []) {
      // A short number is as likely a line's or a result's.
      if (/^\d{4,}$|\d\D|\D\d/.test(part)) {
        handles.add(part);
      } else if (/^\D{2,}$/.test(part)) {
        names.add(part);
      }
    }
  }
  return {names, handles};
}

/** Changes only with whom the class has, though the class comes anew with every mark. */
export const everyone = memo(() => [state.class], () =>
  JSON.stringify(state.class.rows.flatMap(({people}) => people)));
const classWords = memo(() => [everyone()], () => wordsFor(JSON.parse(everyone())));
const ownWords = memo(() => [everyone(), state.key], () =>
  wordsFor(rowOf(state.key)?.people ?? []));

/**
 * A classmate called Will must not blot out every "will".
 * @param {string} text
 */
const isName = (text) => ownWords().names.has(folded(text)) ||
  classWords().handles.has(folded(text)) ||
  (classWords().names.has(folded(text)) && !/^\p{Ll}/u.test(text));

/** @param {string} run */
function maskUnspaced(run) {
  const {names, handles} = classWords();
  return [...names, ...handles].filter((name) => name && run.includes(name))
    .reduce((text, name) => text.split(name).join(blot), run);
}

/**
 * Blots the names, ids and addresses of the whole class out of prose, if names are hidden.
 * @param {string} text
 */
export function mask(text) {
  if (!state.hidesNames) {
    return text;
  }
  /** @param {string} whole */
  const maskWord = (whole) => (isName(whole)
    ? blot
    : whole.replace(partOfWord, (part) => (isName(part) || /^\d{6,}$/.test(part) ? blot : part)));
  /** @param {string} pair @param {string} first @param {string} second */
  const maskFullName = (pair, first, second) =>
    (classWords().handles.has(folded(first + second)) && isName(first.toUpperCase()) ? blot : pair);
  return text.replace(address, blot).replace(unspacedScript, maskUnspaced)
    .replace(/(?<!\p{L})(\p{Ll}{2,})(?=[ _.-](\p{Ll}+))/gu, maskFullName)
    .replace(/(?<=•••[ _.-])\p{Ll}+/gu, (next) => (isName(next.toUpperCase()) ? blot : next))
    .replace(word, maskWord).replace(wordAfterEscape, maskWord);
}

/**
 * In code, only what can be nothing else: a student called Max may well have a variable max.
 * @param {string} code
 */
export function maskCode(code) {
  const own = [...ownWords().handles].filter((handle) => handle.length > 5);
  /**
   * "LiWu_count" and "li_wu" have one.
   * @param {string} name
   */
  const hasFullName = (name) => name.split("_").flatMap((one) => one.match(partOfWord) ?? [])
    .some((part, at, parts) => at > 0 && classWords().handles.has(folded(parts[at - 1] + part)));
  return code.replace(unspacedScript, maskUnspaced)
    .replace(word, (name) => (own.some((one) => folded(name).includes(one)) ? blot : name))
    .replace(/[\p{L}\p{M}\p{N}_]+/gu, (name) => (hasFullName(name) ? blot : name));
}

/**
 * @param {string} markup Escaped by the server
 * @param {(parent: Element | null) => boolean} isProse
 */
export function maskMarkup(markup, isProse = () => true) {
  if (!state.hidesNames) {
    return markup;
  }
  const holder = Object.assign(document.createElement("div"), {innerHTML: markup});
  const texts = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    node.nodeValue = (isProse(node.parentElement) ? mask : maskCode)(node.nodeValue ?? "");
  }
  return holder.innerHTML;
}
