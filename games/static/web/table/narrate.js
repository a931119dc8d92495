// Log entries as sentences.

import { rankOf } from "../cards/names.js";
import { _, ngettext, rich } from "../languages/gettext.js";
import { lowestWins, twos } from "../rules/options.js";
import { endReason, forfeitSentence, pastTimeLimit } from "./ending.js";
import { OTHER, YOU, asChips, asWords, fewCards, spaced, tellMove } from "./moves.js";
import { isMine, isYou, seatName, who } from "./names.js";

function roundWinner(game, { winner, points }) {
  const [you, name] = [isYou(game, winner), who(game, winner)];
  if (lowestWins(game.rules))
    return you ? _("You won the round.") : _("{name} won the round.", { name });
  return you
    ? ngettext("You won the round and {count} point.", "You won the round and {count} points.", points)
    : ngettext(
        "{name} won the round and {count} point.",
        "{name} won the round and {count} points.",
        points,
        { name },
      );
}

export function roundOutcome(game, result) {
  const ownHands = lowestWins(game.rules);
  const tie = ownHands ? _("The lowest hands tied.") : _("The lowest hands tied, so nobody scores.");
  return spaced([
    result.blocked && _("Nobody could go on."),
    result.winner === null ? tie : roundWinner(game, result),
    ownHands && _("Everyone adds the points left in their hand."),
  ]).join("");
}

const SEATING = {
  join: (name) => _("{name} sat down.", { name }),
  leave: (name) => _("{name} left.", { name }),
  invite: (name) => _("{name} was invited.", { name }),
  decline: (name) => _("{name} declined.", { name }),
};

function seating(game, entry) {
  // The entry has only the name, and the seat says what kind of account it is.
  const seat = game.seats.find(({ username }) => username === entry.username);
  const name = seatName({
    ...entry,
    is_bot_account: seat?.is_bot_account,
    display_name: seat?.display_name,
  });
  return entry.removed ? _("{name} was removed.", { name }) : SEATING[entry.type](name);
}

function deal(game, { round, dealer, starter }, show) {
  const text = isYou(game, dealer)
    ? _("Round {round}: You dealt and turned up {card}.")
    : _("Round {round}: {name} dealt and turned up {card}.");
  return [rich(text, { round, name: who(game, dealer), card: show([starter]) })];
}

function penaltyTaken(game, penalty, show) {
  const [you, name, cards] = [isYou(game, penalty.seat), who(game, penalty.seat), fewCards(penalty)];
  if (cards)
    // Translators: After a Two. {cards} is a list of "card as an object".
    return rich(you ? _("You took {cards}.") : _("{name} took {cards}."), { name, cards: show(cards) });
  return you
    ? ngettext("You took {count} card.", "You took {count} cards.", penalty.count)
    : ngettext("{name} took {count} card.", "{name} took {count} cards.", penalty.count, { name });
}

const missedTurn = (game, seat) =>
  isYou(game, seat) ? _("You missed a turn.") : _("{name} missed a turn.", { name: who(game, seat) });

const effects = (game, { card, skipped, reversed, penalty }, show) => [
  penalty && penaltyTaken(game, penalty, show),
  !penalty && rankOf(card) === "2" && twos(game.rules) === "stack" && _("That adds 2 to take."),
  skipped != null && missedTurn(game, skipped),
  // Translators: The direction of play was reversed.
  reversed && _("Play turned round."),
];

const move = (game, entry, show) => [
  tellMove(isYou(game, entry.seat) ? YOU : OTHER, entry, show, who(game, entry.seat)),
  ...(entry.type === "play" ? effects(game, entry, show) : []),
  entry.reshuffled && _("The discards were reshuffled."),
  cause(game, entry),
];

function gameWinner(game, winner) {
  if (winner === null) return _("The game is over.");
  return isYou(game, winner)
    ? _("You win the game.")
    : _("{name} wins the game.", { name: who(game, winner) });
}

const SENTENCES = {
  deal,
  play: move,
  draw: move,
  pass: move,
  forfeit: (game, entry) => [forfeitSentence(game, entry)],
  round_end: (game, entry) => [roundOutcome(game, entry)],
  game_end: (game, entry) => [endReason(game, entry), gameWinner(game, entry.winner)],
};

/** Why a person's move was made for them, if it was. */
function cause(game, { seat, at, by, auto, planned, excused }) {
  if (auto) return _("(Autoplay: no choice.)");
  if (planned) return _("(By plan.)");
  if (by !== "timeout") return null;
  if (excused && pastTimeLimit(game, at)) return _("(Time limit.)");
  if (isMine(game, seat))
    return excused ? _("(Your time ran out; excused.)") : _("(Your time ran out.)");
  // Translators: "Their" is the one player whose move was just told.
  return excused ? _("(Their time ran out; excused.)") : _("(Their time ran out.)");
}

/** Strings, and cards as `show` gives them. Empty for a type of entry that this client does not know. */
function parts(game, entry, show) {
  if (entry.type in SEATING) return [seating(game, entry)];
  return spaced(SENTENCES[entry.type]?.(game, entry, show) ?? []);
}

/** `game` says which seats a stand-in plays: see `before` in names.js. */
export function sentence(game, entry) {
  const items = parts(game, entry, asChips);
  // A full stop after a drawn card can wrap to a line of its own.
  if (items.at(-1) === "." && items.at(-2) instanceof Element) items.pop();
  return items;
}

export const plainSentence = (game, entry) => parts(game, entry, asWords).join("");
