// @ts-check
// Sentences about a plan.

import { cardChip } from "../cards/faces.js";
import { SUIT_WORDS, theChip } from "../cards/words.js";
import { _, rich } from "../languages/gettext.js";

/** @typedef {import("./outlook.js").Outlook} Outlook */
/** @typedef {(string | Element)[]} Words */

// More would cost the hand its room on a phone. The editor shows them all.
const MOST_CHIPS = 10;

/** @type {(cards: string[]) => Words} */
export const chips = (cards) => [
  ...cards.slice(0, MOST_CHIPS).flatMap((card, at) => [at ? " " : "", cardChip(card)]),
  ...(cards.length > MOST_CHIPS ? [" …"] : []),
];

/**
 * Why a turn waits for the player, or nothing if the plan takes it.
 * @type {(next: Outlook | null) => Words | null}
 */
export function whyItWaits(next) {
  if (next?.does === "stop") return [_("The plan waits for you, because a rival is low on cards.")];
  if (next?.does !== "ask") return null;
  return rich(_("The plan waits for you, because you can play a card that it lacks: {cards}"), {
    cards: chips(next.cards),
  });
}

/**
 * What saving does at once.
 * @type {(next: Outlook | null) => Words}
 */
export function onSaving(next) {
  if (next?.does === "draw") return [_("It is your turn, so saving draws at once.")];
  if (next?.does === "pass") return [_("It is your turn, so saving passes at once.")];
  if (next?.does !== "play") return whyItWaits(next) ?? [_("The plan starts with your next turn.")];
  const card = theChip(next.card);
  return next.suit
    ? rich(_("It is your turn, so saving plays {card} at once, and names {suit}."), {
        card,
        suit: SUIT_WORDS[next.suit],
      })
    : rich(_("It is your turn, so saving plays {card} at once."), { card });
}
