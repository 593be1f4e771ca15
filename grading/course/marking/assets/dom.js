/**
 * An element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string | false | undefined)} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children) {
    element.append(child || "");
  }
  return element;
}

/** @param {string} className @param {string} text */
export const span = (className, text) => make("span", {className}, text);

/** @param {string} text @param {() => unknown} onclick */
export const button = (text, onclick, className = "") =>
  make("button", {type: "button", className, onclick}, text);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * An input or a select.
 * @param {string} id
 */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/**
 * Keeps the choice if it is still there, and leaves an open list alone if nothing has changed.
 * @param {string} id @param {[string, string][]} options Values, and their words
 */
export function setOptions(id, options) {
  const select = field(id);
  const chosen = select.value;
  if (select.dataset.options !== JSON.stringify(options)) {
    select.dataset.options = JSON.stringify(options);
    select.replaceChildren(...options.map(([value, text]) => new Option(text, value)));
    select.value = options.some(([value]) => value === chosen) ? chosen : options[0][0];
  }
}

/** @param {number} points */
export const number = (points) => String(Math.round(points * 100) / 100);

/** @param {number} points */
export const minus = (points) => (points > 0 ? `−${number(points)}` : "0");

/** @param {number} count @param {string} noun */
export const countOf = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
