// @ts-check
// A move as a sentence. Each kind of mover has its own, since a verb agrees with its subject.

import { suitOf } from "../cards/names.js";
import { SUIT_WORDS, theCard, theChip } from "../cards/words.js";
import { _, ngettext, rich } from "../languages/gettext.js";
import { list } from "../ui/words.js";

/**
 * @typedef {object} Voice
 * @property {string} play
 * @property {string} playAndName
 * @property {string} drawThese
 * @property {(n: number) => string} draw
 * @property {string} pass
 */
/** @typedef {{ count: number, cards?: string[] | null }} Taken */
/** @typedef {Taken & { type: string, card: string, suit: string }} Move */
/** @typedef {(cards: string[]) => unknown} Show How cards appear in a sentence. */

const MOST_CARDS_SHOWN = 4;
const MOST_MOVES_TOLD = 4;

/** @type {Voice} */
export const YOU = {
  // Translators: Here and below, {card} and {cards} are a "card as an object", and {suit} a "suit as an object".
  play: _("You played {card}."),
  playAndName: _("You played {card} and named {suit}."),
  drawThese: _("You drew {cards}."),
  draw: (n) => ngettext("You drew {count} card.", "You drew {count} cards.", n),
  pass: _("You passed."),
};

/** @type {Voice} */
export const OTHER = {
  // Translators: A player's gender is unknown. If the past tense would show it, tell all moves in the present.
  play: _("{name} played {card}."),
  playAndName: _("{name} played {card} and named {suit}."),
  drawThese: _("{name} drew {cards}."),
  draw: (n) => ngettext("{name} drew {count} card.", "{name} drew {count} cards.", n),
  pass: _("{name} passed."),
};

/** @type {Voice} */
export const AUTOPLAY = {
  play: _("Autoplay played {card}."),
  playAndName: _("Autoplay played {card} and named {suit}."),
  drawThese: _("Autoplay drew {cards}."),
  draw: (n) => ngettext("Autoplay drew {count} card.", "Autoplay drew {count} cards.", n),
  pass: _("Autoplay passed."),
};

/** @type {Voice} */
export const PLAN = {
  play: _("Your plan played {card}."),
  playAndName: _("Your plan played {card} and named {suit}."),
  drawThese: _("Your plan drew {cards}."),
  draw: (n) => ngettext("Your plan drew {count} card.", "Your plan drew {count} cards.", n),
  pass: _("Your plan passed."),
};

/** @type {Voice} */
export const TIMEOUT = {
  play: _("Your time ran out, so the server played {card}."),
  playAndName: _("Your time ran out, so the server played {card} and named {suit}."),
  drawThese: _("Your time ran out, so the server drew {cards}."),
  draw: (n) =>
    ngettext(
      "Your time ran out, so the server drew {count} card.",
      "Your time ran out, so the server drew {count} cards.",
      n,
    ),
  pass: _("Your time ran out, so the server passed."),
};

/** @type {Voice} */
const THEN = {
  // Translators: "It" is autoplay, the plan or the server, which the sentence before has named.
  play: _("Then it played {card}."),
  playAndName: _("Then it played {card} and named {suit}."),
  drawThese: _("Then it drew {cards}."),
  draw: (n) => ngettext("Then it drew {count} card.", "Then it drew {count} cards.", n),
  pass: _("Then it passed."),
};

/**
 * Whole sentences with a space between them, less those that are empty.
 * @param {unknown[]} items
 */
export const spaced = (items) =>
  items.filter(Boolean).flatMap((item, index) => (index ? [" ", item] : [item])).flat(Infinity);

/** @type {Show} */
export const asChips = (cards) => spaced(cards.map(theChip));

/** @type {Show} */
export const asWords = (cards) => list(cards.map(theCard));

/**
 * The cards that were taken, if they are known and few enough to show.
 * @param {Taken} taken
 */
export const fewCards = ({ cards }) =>
  cards?.length && cards.length <= MOST_CARDS_SHOWN ? cards : null;

/** @type {(voice: Voice, move: Move, show: Show, name?: string) => unknown[]} */
export function tellMove(voice, move, show, name) {
  if (move.type === "pass") return rich(voice.pass, { name });
  if (move.type === "play") {
    const text = move.suit === suitOf(move.card) ? voice.play : voice.playAndName;
    return rich(text, { name, card: show([move.card]), suit: SUIT_WORDS[move.suit] });
  }
  const cards = fewCards(move);
  return cards
    ? rich(voice.drawThese, { name, cards: show(cards) })
    : rich(voice.draw(move.count), { name });
}

/**
 * A run of moves that were made for the player. Of many, only the last are told.
 * @type {(voice: Voice, moves: Move[]) => unknown[]}
 */
export const tellMoves = (voice, moves) =>
  spaced([
    ...moves.slice(-MOST_MOVES_TOLD).map((move, at) => tellMove(at ? THEN : voice, move, asChips)),
    moves.length > MOST_MOVES_TOLD &&
      ngettext("That makes {count} move in all.", "That makes {count} moves in all.", moves.length),
  ]);
