// Log entries as sentences.

import { cardChip } from "../cards/faces.js";
import { cardName, suitOf } from "../cards/names.js";
import { count } from "../ui/words.js";
import { isMine, seatName, who, wins } from "./names.js";

const END_REASONS = {
  forfeit: "The game ended by forfeit.",
  round_limit: "The game reached its limit of rounds.",
  host_left: "The host closed this table.",
  expired: "This table did not fill in time.",
  moderator: "A moderator stopped this game.",
};

export const endReason = ({ end_reason, rules }) =>
  end_reason === "target_score"
    ? `The target was ${count(rules.target_score, "point")}.`
    : END_REASONS[end_reason];

export function roundOutcome(game, { winner, points, blocked }) {
  const lead = blocked ? "Nobody could go on. " : "";
  if (winner === null) return `${lead}The lowest hands tied, so nobody scores.`;
  return `${lead}${who(game, winner)} won the round and ${count(points, "point")}.`;
}

const taken = ({ count: number, cards }) =>
  cards?.length && number <= 4
    ? cards.flatMap((card) => [" ", { card }])
    : ` ${count(number, "card")}`;

const SEATING = { join: "sat down", leave: "left", invite: "was invited", decline: "declined" };
const FORFEITS = {
  resigned: "resigned",
  timeout: "ran out of time three times and forfeited",
  removed: "was removed from the game",
};

const SENTENCES = {
  deal: (game, { round, dealer, starter }) => [
    `Round ${round}: ${who(game, dealer)} dealt and turned up `,
    { card: starter },
    ".",
  ],
  play: (game, { seat, card, suit, skipped, reversed, penalty }) => [
    `${who(game, seat)} played `,
    { card },
    suit !== suitOf(card) && ` and named ${suit}`,
    ".",
    skipped != null && ` ${who(game, skipped)} missed a turn.`,
    reversed && " Play turned round.",
    penalty && [` ${who(game, penalty.seat)} took`, taken(penalty), "."],
  ],
  draw: (game, entry) => [`${who(game, entry.seat)} drew`, taken(entry), "."],
  pass: (game, { seat }) => [`${who(game, seat)} passed.`],
  forfeit: (game, { seat, reason }) => [
    // The other cause of a removal is a deleted account, whose owner is not here to read this.
    reason === "removed" && isMine(game, seat)
      ? "A moderator removed you from this game."
      : `${who(game, seat)} ${FORFEITS[reason] ?? "forfeited"}.`,
  ],
  round_end: (game, entry) => [roundOutcome(game, entry)],
  game_end: (game, entry) => [
    entry.winner === null ? "The game is over." : `${wins(game, entry.winner)} the game.`,
  ],
};

/** Strings and {card} items. Empty for a type of entry that this client does not know. */
function parts(game, entry) {
  if (entry.type in SEATING)
    return [`${seatName(entry)} ${entry.removed ? "was removed" : SEATING[entry.type]}.`];
  const late =
    entry.by === "timeout" && ` (${isMine(game, entry.seat) ? "Your" : "Their"} time ran out.)`;
  return [SENTENCES[entry.type]?.(game, entry), late].flat(Infinity).filter(Boolean);
}

export function sentence(game, entry) {
  const items = parts(game, entry);
  // A full stop after a drawn card can wrap to a line of its own.
  if (items.at(-1) === "." && items.at(-2).card) items.pop();
  return items.map((part) => (part.card ? cardChip(part.card) : part));
}

export const plainSentence = (game, entry) =>
  parts(game, entry)
    .map((part) => (part.card ? `the ${cardName(part.card)}` : part))
    .join("");
