// What all views use. Strings among an element's children stay text.

/**
 * Mithril, which index.html loads.
 * @type {((selector: string, ...rest: unknown[]) => {attrs?: object}) &
 *   {render: (root: Element, view: unknown) => void}}
 */
const mithril = /** @type {any} */ (window).m;
export const {render} = mithril;

const onremove = () => {};

/**
 * Mithril 1 pools removed elements, and then inserts their siblings afresh at every drawing, which
 * loses a click that is under way. It pools no element that has a hook.
 * @param {string} selector @param {...unknown} rest @returns {object}
 */
export function m(selector, ...rest) {
  const view = mithril(selector, ...rest);
  view.attrs = {...view.attrs, onremove};
  return view;
}

/** @type {(() => void)[]} */
export const effects = [];

/**
 * For scrolling and focus, which need the elements.
 * @param {() => void} effect
 */
export const afterDrawing = (effect) => effects.push(effect);

/** @param {string} selector */
export const element = (selector) =>
  /** @type {HTMLElement | null} */ (document.querySelector(selector));

/** Gives the keys back to the commands, even where the code is behind another pane. */
export const leaveField = () => afterDrawing(() => {
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  element("#files")?.focus({preventScroll: true});
});

/**
 * Calls `make` again only when what `inputs` returns has changed.
 * @template T
 * @param {() => unknown[]} inputs @param {() => T} make @returns {() => T}
 */
export function memo(inputs, make) {
  /** @type {{from: unknown[], value: T} | undefined} */
  let last;
  return () => {
    const now = inputs();
    if (!last || last.from.some((input, at) => input !== now[at])) {
      last = {from: now, value: make()};
    }
    return last.value;
  };
}

/** @param {string} className @param {unknown} text */
export const span = (className, text) => m("span", {className}, text);

/** @param {unknown} content @param {() => unknown} command */
export const button = (content, command, selector = "") =>
  m(`button${selector}`, {type: "button", onclick: () => void command()}, content);

/**
 * The attributes of a field whose text is in the state.
 * @param {string} value @param {(text: string) => void} take
 */
export const bound = (value, take) => ({
  value,
  oninput: (/** @type {{target: HTMLInputElement}} */ {target}) => void take(target.value),
});

/**
 * @param {string} selector @param {string} chosen @param {(value: string) => void} take
 * @param {string[][]} options Values, and their words
 */
export const select = (selector, chosen, take, options) =>
  m(`select${selector}`,
    {oninput: (/** @type {{target: HTMLSelectElement}} */ {target}) => void take(target.value)},
    options.map(([value, text]) => m("option", {value, selected: value === chosen}, text)));

/** @param {number} points */
export const number = (points) => String(Math.round(points * 100) / 100);

/**
 * With a decimal point or comma. Undefined for no text, and NaN for any other.
 * @param {string} text
 */
export function parsePoints(text) {
  if (!text.trim()) {
    return undefined;
  }
  return /^\s*(\d+[.,]?\d*|[.,]\d+)\s*$/.test(text)
    ? Number(number(Number(text.replace(",", "."))))
    : NaN;
}

/** @param {number} points */
export const minus = (points) => (points > 0 ? `−${number(points)}` : "0");

/** @param {number} count @param {string} noun */
export const countOf = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} at */
export const timeOf = (at) =>
  new Date(at).toLocaleString([], {dateStyle: "short", timeStyle: "short"});
