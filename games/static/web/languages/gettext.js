// @ts-check
// Texts in the player's language. Each is a whole sentence, with {named} places for its values.

import { catalogue, locale, rightToLeft } from "./catalogue.js";

/** @typedef {Record<string, unknown>} Values */

const PLACE = /\{(\w+)\}/g;
const PLACE_OR_TAG = /\{(\w+)\}|<(\w+)>(.*?)<\/\2>/gs;
const numbers = new Intl.NumberFormat(locale, { useGrouping: "min2" });

/** "1500", "12,000". @param {number} value */
export const number = (value) => numbers.format(value);

/**
 * As `bdi` does for an element: text in any script leaves the order of its sentence alone.
 * @param {string} text
 */
export const isolated = (text) => `\u2068${text}\u2069`;

/** @param {unknown} value */
function written(value) {
  if (typeof value === "number") return number(value);
  return rightToLeft ? isolated(String(value)) : String(value);
}

/**
 * Reads the text once, so a value that looks like a place stays as it is. So does a place with no value.
 * @param {string} text
 * @param {Values} values
 */
const filled = (text, values) =>
  text.replace(PLACE, (place, name) => (Object.hasOwn(values, name) ? written(values[name]) : place));

/**
 * @param {string} context
 * @param {string} text
 */
function translated(context, text) {
  const key = context ? `${context}\u0004${text}` : text;
  return catalogue && Object.hasOwn(catalogue.texts, key) ? catalogue.texts[key] : undefined;
}

/** @type {(context: string, text: string, values?: Values) => string} */
export function pgettext(context, text, values = {}) {
  const found = translated(context, text);
  return filled(typeof found === "string" ? found : text, values);
}

/**
 * `n` is a whole number, and fills {count}.
 * @type {(context: string, one: string, many: string, n: number, values?: Values) => string}
 */
export function npgettext(context, one, many, n, values = {}) {
  const [found, size] = [translated(context, one), Math.abs(n)];
  // From 100 up, only the last two digits matter.
  const form = catalogue?.forms[size < 100 ? size : 100 + (size % 100)] ?? -1;
  const text = (Array.isArray(found) && found[form]) || (size === 1 ? one : many);
  return filled(text, { count: n, ...values });
}

/** @type {(text: string, values?: Values) => string} */
export const _ = (text, values) => pgettext("", text, values);

/** @type {(one: string, many: string, n: number, values?: Values) => string} */
export const ngettext = (one, many, n, values) => npgettext("", one, many, n, values);

/**
 * A translated text as an element's children. A {place} takes an element, a list of children or
 * text, and <tag>words</tag> a function that gets the words. Give all values here and none to `_`,
 * or a player's text would be read for places.
 * @param {string} text
 * @param {Record<string, any>} values
 * @returns {any[]}
 */
export function rich(text, values) {
  const children = [];
  let done = 0;
  for (const { 0: whole, 1: place, 2: tag, 3: words, index } of text.matchAll(PLACE_OR_TAG)) {
    if (!Object.hasOwn(values, place ?? tag)) continue;
    const value = tag ? values[tag](rich(words, values)) : values[place];
    const plain = typeof value === "string" || typeof value === "number";
    children.push(text.slice(done, index), plain ? written(value) : value);
    done = index + whole.length;
  }
  return [...children, text.slice(done)].flat(Infinity).filter(Boolean);
}
