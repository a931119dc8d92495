// @ts-check
// A set of rules, told in full. Those that differ from the standard ones are marked.

import { cardBack, cardFace } from "../cards/faces.js";
import { h, icon } from "../ui/dom.js";
import { count } from "../ui/words.js";
import { differences } from "./differences.js";
import { DRAWS, EIGHTS, RANKS, RESHUFFLE, TWOS, lowestWins, twos } from "./options.js";

/** @typedef {Schemas["Rules"]} Rules */

const BLOCKED = "If everyone passes in turn, the hand with the fewest points wins the round.";

/**
 * @param {Element} picture
 * @param {string[]} words Its name, and what it means.
 * @param {string | false} [difference] Marks it as a house rule.
 */
export const rule = (picture, [term, text], difference = false) =>
  h(
    "div",
    h(
      "dt",
      h("span.picture", { "aria-hidden": true }, picture),
      term,
      difference && [" ", h("span.tag.house", "house rule")],
    ),
    h("dd", text),
  );

/**
 * @param {string[][]} choices
 * @param {string} value
 */
const chosen = (choices, value) =>
  choices.find(([name]) => name === value)?.slice(1) ?? [value, ""];

/** @param {Rules} rules */
const skipping = ({ skip, skip_rank }) =>
  skip
    ? [`${RANKS.get(skip_rank)}: miss a turn`, "The next player is skipped."]
    : ["No card skips a player", "Nobody misses a turn for a Queen."];

/** @param {Rules} rules */
const reversing = ({ reverse, reverse_rank }) =>
  reverse
    ? [`${RANKS.get(reverse_rank)}: turn round`, "Play changes direction."]
    : ["No card turns play round", "It always goes clockwise."];

/** @param {Rules} rules */
const emptyStock = ({ reshuffle }) =>
  reshuffle
    ? [RESHUFFLE[0], `${RESHUFFLE[1]} With no card to draw, you may pass. ${BLOCKED}`]
    : ["Pass when the stock is empty", BLOCKED];

/** @param {Rules} rules */
function winning(rules) {
  const target = count(rules.target_score, "point");
  return lowestWins(rules)
    ? [
        `Lowest score wins, once anyone has ${target}`,
        "After each round, everyone adds their own hand: Eights 50, court cards 10, Aces 1, the rest their number.",
      ]
    : [
        `First to ${target}`,
        "A round’s winner scores the other hands: Eights 50, court cards 10, Aces 1, the rest their number.",
      ];
}

/**
 * @param {Rules} rules
 * @param {...unknown} more Further items, made with `rule`.
 */
export function ruleList(rules, ...more) {
  const differs = differences(rules);
  const basics = [
    "Match the suit or the rank",
    "Play one card a turn. The first to run out of cards wins the round.",
  ];
  const deal = [`${rules.hand_size} cards each`, "The standard deal is seven."];
  return h(
    "dl.rules",
    rule(cardFace("5D"), basics),
    differs.hand && rule(cardBack(), deal, differs.hand),
    rule(cardFace("8S"), chosen(EIGHTS, rules.eights), differs.eights),
    rule(cardFace("2C"), chosen(TWOS, twos(rules)), differs.twos),
    rule(cardFace(`${rules.skip_rank}H`), skipping(rules), differs.skip),
    rule(cardFace(`${rules.reverse_rank}S`), reversing(rules), differs.reverse),
    rule(cardBack(), chosen(DRAWS, rules.draw), differs.draw),
    rule(h("span.card.gap"), emptyStock(rules), differs.stock),
    rule(icon("flag"), winning(rules), differs.scoring),
    more,
  );
}
