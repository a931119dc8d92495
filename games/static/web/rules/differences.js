// @ts-check
// How a table's rules differ from the standard ones, in a few words each.

import { RANKS, STANDARD, twos } from "./options.js";

/** @typedef {Schemas["Rules"]} Rules */

/** @type {Record<string, string>} */
const CHOICES = {
  anytime: "wild Eights",
  only_if_matching: "Eights must match",
  take_and_miss: "Twos cost the turn",
  stack: "Twos stack",
  ordinary: "ordinary Twos",
  once_and_play: "draw one and play it",
  once_and_pass: "draw one and pass",
  lowest_wins: "lowest score wins",
};

/** @param {Rules} rules */
function skipping({ skip, skip_rank }) {
  if (!skip) return "no skipping";
  return skip_rank !== STANDARD.skip_rank && `${RANKS.get(skip_rank)} skip`;
}

/** @param {Rules} rules */
function reversing({ reverse, reverse_rank }) {
  if (!reverse) return "no turning round";
  return reverse_rank !== STANDARD.reverse_rank && `${RANKS.get(reverse_rank)} turn play round`;
}

/**
 * By topic: the words for it, or nothing where it is as standard. The target score is no topic.
 * @param {Rules} rules
 */
export const differences = (rules) => ({
  hand: rules.hand_size !== STANDARD.hand_size && `${rules.hand_size} cards each`,
  eights: CHOICES[rules.eights],
  twos: CHOICES[twos(rules)],
  skip: skipping(rules),
  reverse: reversing(rules),
  draw: CHOICES[rules.draw],
  stock: rules.reshuffle && "reshuffling",
  scoring: CHOICES[rules.scoring],
});

/**
 * A line such as "House rules: 5 cards each, Twos stack", or "" for the standard rules.
 * @param {Rules} rules
 */
export function houseRules(rules) {
  const found = Object.values(differences(rules)).filter(Boolean);
  return found.length ? `House rules: ${found.join(", ")}` : "";
}
