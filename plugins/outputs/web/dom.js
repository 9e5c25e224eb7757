// Building elements. A string only ever becomes a text node or an attribute's value, never markup.

import { opened } from "./place.js";

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | ((event: never) => void)>} Attributes */

/**
 * Gives an element attributes and children. A function is a listener for the event of that name.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {E}
 */
export function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, /** @type {EventListener} */ (value));
    else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} label
 * @param {() => void} click
 * @param {Attributes} attributes
 */
export function button(label, click, attributes = {}) {
  return el("button", { type: "button", click, ...attributes }, label);
}

/**
 * A part of the page that the navigation links to.
 * @param {string} id
 * @param {string} title
 * @param {Child[]} children
 */
export function section(id, title, ...children) {
  return el("section", { id, "aria-labelledby": `${id}-title` }, el("h2", { id: `${id}-title` }, title), ...children);
}

/**
 * A fold whose content is built when it first opens, so that a large run costs nothing until it is looked at. One
 * with an id is drawn again as the reader left it.
 * @param {Attributes} attributes
 * @param {Child[]} summary
 * @param {() => Child[]} content
 */
export function fold(attributes, summary, content) {
  const details = el("details", attributes, el("summary", {}, ...summary));
  const build = () => details.open && details.childElementCount === 1 && fill(details, {}, content());
  details.open = opened.get(attributes.id) ?? details.open;
  details.addEventListener("toggle", () => attributes.id && opened.set(attributes.id, details.open));
  details.addEventListener("toggle", build);
  build();
  return details;
}

/**
 * A list that starts with `first` items and offers the rest. One with an id is drawn again as the reader left it.
 * @template T
 * @param {T[]} items
 * @param {number} first
 * @param {(item: T) => Child[]} row
 * @param {Attributes} attributes
 */
export function shortList(items, first, row, attributes = { class: "rows" }) {
  const rows = (/** @type {T[]} */ some) => some.map((item) => el("li", {}, ...row(item)));
  if (items.length <= first || opened.get(attributes.id)) return fill(el("ul"), attributes, rows(items));
  const list = fill(el("ul"), attributes, rows(items.slice(0, first)));
  const showAll = () => {
    if (attributes.id) opened.set(attributes.id, true);
    more.remove();
    fill(list, {}, rows(items.slice(first)));
    const next = /** @type {HTMLElement} */ (list.children[first]);
    next.tabIndex = -1;
    next.focus();
  };
  const more = el("li", { class: "more" }, button(`Show all ${number(items.length)}`, showAll, { class: "link" }));
  return fill(list, {}, [more]);
}

/**
 * A bar for a share whose figures stand beside it.
 * @param {number} part
 * @param {number} whole
 */
export function bar(part, whole) {
  return el("span", { class: "bar" }, el("span", { style: `width: ${percent(part, whole)}` }));
}

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

/** @param {number} value */
export function number(value) {
  return NUMBERS.format(value);
}

/**
 * Rounds down, so that 100% means all.
 * @param {number} part
 * @param {number} whole
 */
export function percent(part, whole) {
  return `${whole ? Math.floor((100 * part) / whole) : 0}%`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun, plural = `${noun}s`) {
  return `${number(count)} ${count === 1 ? noun : plural}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 100) return `${number(seconds)} s`;
  return seconds < 6000 ? `${number(seconds / 60)} min` : `${number(seconds / 3600)} h`;
}

/** @param {string} className */
export function simpleName(className) {
  return className.slice(className.lastIndexOf(".") + 1);
}

/**
 * The pieces between which a name may break. Class names have no spaces, so they break between their words.
 * @param {string} name
 */
export function wordsOf(name) {
  return name.split(/(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=[\s./$_])/u);
}
