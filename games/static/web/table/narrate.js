// Log entries as sentences.

import { cardChip } from "../cards/faces.js";
import { cardName, rankOf, suitOf } from "../cards/names.js";
import { lowestWins, twos } from "../rules/options.js";
import { count } from "../ui/words.js";
import { endReason, forfeitSentence, pastTimeLimit } from "./ending.js";
import { isMine, seatName, who, wins } from "./names.js";

const DEEDS_TOLD = 4;

export function roundOutcome(game, { winner, points, blocked }) {
  const lead = blocked ? "Nobody could go on. " : "";
  if (lowestWins(game.rules)) {
    const result = winner === null ? "The lowest hands tied." : `${who(game, winner)} won the round.`;
    return `${lead}${result} Everyone adds the points left in their hand.`;
  }
  if (winner === null) return `${lead}The lowest hands tied, so nobody scores.`;
  return `${lead}${who(game, winner)} won the round and ${count(points, "point")}.`;
}

const taken = ({ count: number, cards }) =>
  cards?.length && number <= 4
    ? cards.flatMap((card) => [" ", { card }])
    : ` ${count(number, "card")}`;

const SEATING = { join: "sat down", leave: "left", invite: "was invited", decline: "declined" };

function seating(game, entry) {
  // The entry has only the name, and the seat says what kind of account it is.
  const seat = game.seats.find(({ username }) => username === entry.username);
  const name = seatName({
    ...entry,
    is_bot_account: seat?.is_bot_account,
    display_name: seat?.display_name,
  });
  return `${name} ${entry.removed ? "was removed" : SEATING[entry.type]}.`;
}

/** A move, without who made it. */
const DEEDS = {
  play: ({ card, suit }) => ["played ", { card }, suit !== suitOf(card) && ` and named ${suit}`],
  draw: (entry) => ["drew", taken(entry)],
  pass: () => ["passed"],
};

const move = (game, entry) => [`${who(game, entry.seat)} `, DEEDS[entry.type](entry), "."];

const reshuffle = ({ reshuffled }) => reshuffled && " The discards were reshuffled.";

const effects = (game, { card, skipped, reversed, penalty }) => [
  penalty && [` ${who(game, penalty.seat)} took`, taken(penalty), "."],
  !penalty && rankOf(card) === "2" && twos(game.rules) === "stack" && " That adds 2 to take.",
  skipped != null && ` ${who(game, skipped)} missed a turn.`,
  reversed && " Play turned round.",
];

const SENTENCES = {
  deal: (game, { round, dealer, starter }) => [
    `Round ${round}: ${who(game, dealer)} dealt and turned up `,
    { card: starter },
    ".",
  ],
  play: (game, entry) => [move(game, entry), effects(game, entry), reshuffle(entry)],
  draw: (game, entry) => [move(game, entry), reshuffle(entry)],
  pass: move,
  forfeit: forfeitSentence,
  round_end: roundOutcome,
  game_end: (game, entry) => [
    endReason(game, entry),
    entry.winner === null ? " The game is over." : ` ${wins(game, entry.winner)} the game.`,
  ],
};

/** Why a person's move was made for them, if it was. */
function cause(game, { seat, at, by, auto, planned, excused }) {
  if (auto) return " (Autoplay: no choice.)";
  if (planned) return " (By plan.)";
  if (by !== "timeout") return null;
  if (excused && pastTimeLimit(game, at)) return " (Time limit.)";
  return ` (${isMine(game, seat) ? "Your" : "Their"} time ran out${excused ? "; excused" : ""}.)`;
}

const flat = (items) => items.flat(Infinity).filter(Boolean);
const drawn = (items) => items.map((part) => (part.card ? cardChip(part.card) : part));

/** Strings and {card} items. Empty for a type of entry that this client does not know. */
function parts(game, entry) {
  if (entry.type in SEATING) return [seating(game, entry)];
  return flat([SENTENCES[entry.type]?.(game, entry), cause(game, entry)]);
}

/** `game` says which seats a stand-in plays: see `before` in names.js. */
export function sentence(game, entry) {
  const items = parts(game, entry);
  // A full stop after a drawn card can wrap to a line of its own.
  if (items.at(-1) === "." && items.at(-2).card) items.pop();
  return drawn(items);
}

/** One seat's moves in one breath: "drew 3♣, then played 4♠". Of many, only the last are told. */
export function deeds(moves) {
  const told = moves.slice(-DEEDS_TOLD).map((entry) => DEEDS[entry.type](entry));
  const joint = (index) => index > 0 && (index === told.length - 1 ? ", then " : ", ");
  const listed = told.map((deed, index) => [joint(index), deed]);
  const lead = moves.length > DEEDS_TOLD && `made ${moves.length} moves. It last `;
  return drawn(flat([lead, listed]));
}

export const plainSentence = (game, entry) =>
  parts(game, entry)
    .map((part) => (part.card ? `the ${cardName(part.card)}` : part))
    .join("");
