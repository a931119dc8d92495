// @ts-check
// How a table's rules differ from the standard ones, in a few words each.

import { _, ngettext, pgettext } from "../languages/gettext.js";
import { RANKS, STANDARD, twos } from "./options.js";

/** @typedef {Schemas["Rules"]} Rules */

/** @type {Record<string, string>} */
const CHOICES = {
  anytime: pgettext("house rule", "wild Eights"),
  only_if_matching: pgettext("house rule", "Eights must match"),
  take_and_miss: pgettext("house rule", "Twos cost the turn"),
  stack: pgettext("house rule", "Twos stack"),
  ordinary: pgettext("house rule", "ordinary Twos"),
  once_and_play: pgettext("house rule", "draw one and play it"),
  once_and_pass: pgettext("house rule", "draw one and pass"),
  lowest_wins: pgettext("house rule", "lowest score wins"),
};

/** @param {Rules} rules */
function skipping({ skip, skip_rank }) {
  if (!skip) return pgettext("house rule", "no skipping");
  // Translators: {rank} is a "rank, plural", such as "Kings". Such a card skips the next player.
  return skip_rank !== STANDARD.skip_rank && _("{rank} skip", { rank: RANKS.get(skip_rank) });
}

/** @param {Rules} rules */
function reversing({ reverse, reverse_rank }) {
  if (!reverse) return pgettext("house rule", "no turning round");
  const rank = RANKS.get(reverse_rank);
  // Translators: {rank} is a "rank, plural". Such a card reverses the direction of play.
  return reverse_rank !== STANDARD.reverse_rank && _("{rank} turn play round", { rank });
}

/** @param {Rules} rules */
export const dealt = ({ hand_size }) =>
  ngettext("{count} card each", "{count} cards each", hand_size);

/**
 * By topic: the words for it, or nothing where it is as standard. The target score is no topic.
 * @param {Rules} rules
 */
export const differences = (rules) => ({
  hand: rules.hand_size !== STANDARD.hand_size && dealt(rules),
  eights: CHOICES[rules.eights],
  twos: CHOICES[twos(rules)],
  skip: skipping(rules),
  reverse: reversing(rules),
  draw: CHOICES[rules.draw],
  stock: rules.reshuffle && pgettext("house rule", "reshuffling"),
  scoring: CHOICES[rules.scoring],
});

/**
 * A line such as "House rules: 5 cards each, Twos stack", or "" for the standard rules.
 * @param {Rules} rules
 */
export function houseRules(rules) {
  const found = Object.values(differences(rules)).filter(Boolean);
  return found.length ? _("House rules: {rules}", { rules: found.join(", ") }) : "";
}
