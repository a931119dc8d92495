// @ts-check
// A set of rules, told in full. Those that differ from the standard ones are marked.

import { cardBack, cardFace } from "../cards/faces.js";
import { _, ngettext } from "../languages/gettext.js";
import { h, icon } from "../ui/dom.js";
import { dealt, differences } from "./differences.js";
import { DRAWS, EIGHTS, RANKS, RESHUFFLE, TWOS, lowestWins, twos } from "./options.js";

/** @typedef {Schemas["Rules"]} Rules */

const BLOCKED = _("If everyone passes in turn, the hand with the fewest points wins the round.");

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
      difference && [" ", h("span.tag.house", _("house rule"))],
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
    ? // Translators: {rank} is a "rank, plural", such as _("Queens").
      [_("{rank}: miss a turn", { rank: RANKS.get(skip_rank) }), _("The next player is skipped.")]
    : [_("No card skips a player"), _("Nobody misses a turn for a Queen.")];

/** @param {Rules} rules */
const reversing = ({ reverse, reverse_rank }) =>
  reverse
    ? // Translators: {rank} is a "rank, plural", such as _("Aces").
      [_("{rank}: turn round", { rank: RANKS.get(reverse_rank) }), _("Play changes direction.")]
    : [_("No card turns play round"), _("It always goes clockwise.")];

/** @param {Rules} rules */
const emptyStock = ({ reshuffle }) =>
  reshuffle
    ? [RESHUFFLE[0], [RESHUFFLE[1], _("With no card to draw, you may pass."), BLOCKED].join(" ")]
    : [_("Pass when the stock is empty"), BLOCKED];

/** @param {Rules} rules */
function winning(rules) {
  const target = rules.target_score;
  return lowestWins(rules)
    ? [
        ngettext(
          "Lowest score wins, once anyone has {count} point",
          "Lowest score wins, once anyone has {count} points",
          target,
        ),
        _("After each round, everyone adds their own hand: Eights 50, court cards 10, Aces 1, the rest their number."),
      ]
    : [
        ngettext("First to {count} point", "First to {count} points", target),
        _("A round’s winner scores the other hands: Eights 50, court cards 10, Aces 1, the rest their number."),
      ];
}

/**
 * @param {Rules} rules
 * @param {...unknown} more Further items, made with `rule`.
 */
export function ruleList(rules, ...more) {
  const differs = differences(rules);
  const basics = [
    _("Match the suit or the rank"),
    _("Play one card a turn. The first to run out of cards wins the round."),
  ];
  const deal = [dealt(rules), _("The standard deal is seven.")];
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
