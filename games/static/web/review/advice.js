// @ts-check
// Points out a move that has not been made: in a sentence, and on the table.

import { SUIT_WORDS } from "../cards/words.js";
import { rich } from "../languages/gettext.js";

/** @typedef {Schemas["LegalMove"]} Move */
/** @typedef {Record<"play" | "playAndName" | "draw" | "pass", string>} Sentences */

/** @type {(sentences: Sentences, move: Move, show: import("../table/moves.js").Show) => unknown[]} */
export function advise(sentences, { action, card, suit }, show) {
  if (!card) return [action === "draw" ? sentences.draw : sentences.pass];
  const values = { card: show([card]), suit: suit && SUIT_WORDS[suit] };
  return rich(suit ? sentences.playAndName : sentences.play, values);
}

/**
 * Marks the move's card, or else the stock and the button. With no move, it clears the marks.
 * @type {(felt: import("../table/felt.js").Felt, move?: Move) => void}
 */
export function pointAt(felt, move) {
  for (const old of felt.element.querySelectorAll(".advised")) old.classList.remove("advised");
  if (!move) return;
  const places = move.card
    ? [felt.hand.find(move.card)]
    : [felt.controls.querySelector(".draw"), move.action === "draw" ? felt.piles.stock : null];
  for (const place of places) place?.classList.add("advised");
}
