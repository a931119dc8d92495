// @ts-check
// Numbers where the table has little room for words.

import { ngettext } from "../languages/gettext.js";
import { h, spoken } from "../ui/dom.js";

/**
 * The bare figure for the eye, and `words` for screen readers.
 * @param {number} figure
 * @param {string} words
 */
export const glance = (figure, words) => [h("span", { "aria-hidden": true }, figure), spoken(words)];

/** @param {number} score */
export const shortScore = (score) =>
  // Translators: Points, as short as can be.
  ngettext("{count} pt", "{count} pts", score);
