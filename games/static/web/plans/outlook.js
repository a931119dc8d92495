// @ts-check
// What a plan does with the viewer's turn. The server decides; this only says so beforehand.

import { SUIT_ORDER, rankOf, suitOf } from "../cards/names.js";

/** @typedef {Schemas["Game"]} Game */
/** @typedef {Schemas["Plan"]} Plan */
/** @typedef {Schemas["Card"]} Card */
/** @typedef {Schemas["You"]} You */
/**
 * @typedef {{ does: "play", card: Card, suit?: string } | { does: "draw" | "pass" }
 *   | { does: "stop" } | { does: "ask", cards: Card[] }} Outlook
 */

/** @type {(hand: Card[]) => string} */
function longestSuit(hand) {
  /** @param {string} suit */
  const held = (suit) => hand.filter((card) => rankOf(card) !== "8" && suitOf(card) === suit).length;
  return [...SUIT_ORDER].sort((one, other) => held(other) - held(one) || one.localeCompare(other))[0];
}

/**
 * Null off turn. `stop` is for a rival's low hand, and `ask` for playable cards that the plan lacks.
 * @type {(game: Game, plan: Plan) => Outlook | null}
 */
export function outlook({ you, seats }, plan) {
  if (!you?.legal_moves.length) return null;
  const playable = [...new Set(you.legal_moves.flatMap(({ card }) => card ?? []))];
  if (!playable.length) return { does: you.legal_moves[0].action === "draw" ? "draw" : "pass" };
  if (playable.length === 1 && (rankOf(playable[0]) !== "8" || you.hand.length === 1))
    return { does: "play", card: playable[0] };
  if (seats.some(({ seat, card_count }) => seat !== you.seat && card_count <= plan.stop_at))
    return { does: "stop" };
  const cards = playable.filter((card) => !plan.cards.includes(card));
  const card = plan.cards.find((each) => playable.includes(each));
  if (cards.length || !card) return { does: "ask", cards };
  const mayName = you.legal_moves.some((move) => move.card === card && move.suit);
  return { does: "play", card, ...(mayName && { suit: plan.suits[card] ?? longestSuit(you.hand) }) };
}
