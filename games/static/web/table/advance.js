// Moves a game view on by one log entry. Bots answer in milliseconds, so the server's view is
// often several moves ahead of what a person can follow; these are the tables in between.
// They never offer a move: only the server says what is legal.

import { rankOf, suitOf } from "../cards/names.js";
import { twos } from "../rules/options.js";

const DECK = 52;

function nextSeat({ seats, round }, seat) {
  const step = round.direction === "clockwise" ? 1 : -1;
  return (seat + step + seats.length) % seats.length;
}

/** Wherever a seat's cards show: in `you`, and in a replay on the seat itself. */
const holders = ({ you, seats }, seat) =>
  [you, seats[seat]].filter((holder) => holder?.seat === seat && holder.hand);

function take(game, { seat, count, cards }) {
  game.round.stock -= count;
  game.seats[seat].card_count += count;
  holders(game, seat).forEach(({ hand }) => hand.push(...(cards ?? [])));
}

/** After a reshuffle, every card is in the stock that is not in a hand or on top of the pile. */
function restock({ round, seats }) {
  round.stock = seats.reduce((left, seat) => left - seat.card_count, DECK - 1);
  round.reshuffles += 1;
}

/** Whether one drawn card may be played is hidden in the log, and shows only by who moves `next`. */
function keepsTurn({ rules, round }, seat, next) {
  if (round.owed || rules.draw === "once_and_pass") return false;
  return rules.draw === "until_playable" || !next?.by || next.seat === seat;
}

const EFFECTS = {
  deal(game, { round, dealer, starter, hands }) {
    const stock = DECK - game.rules.hand_size * game.seats.length - 1;
    game.round = {
      number: round,
      dealer,
      direction: "clockwise",
      top_card: starter,
      suit: suitOf(starter),
      stock,
      owed: 0,
      drawn: false,
      reshuffles: 0,
    };
    game.round.turn = nextSeat(game, dealer);
    game.seats.forEach((each, seat) => {
      each.card_count = game.rules.hand_size;
      holders(game, seat).forEach((holder) => (holder.hand = [...hands[seat]]));
    });
  },
  play(game, { seat, card, suit, reversed, skipped, penalty }) {
    const { round } = game;
    game.seats[seat].card_count -= 1;
    for (const holder of holders(game, seat))
      holder.hand = holder.hand.filter((held) => held !== card);
    if (reversed)
      round.direction = round.direction === "clockwise" ? "counterclockwise" : "clockwise";
    if (penalty) take(game, penalty);
    const stacks = rankOf(card) === "2" && twos(game.rules) === "stack";
    round.owed = stacks && game.seats[seat].card_count ? round.owed + 2 : 0;
    round.drawn = false;
    Object.assign(round, { top_card: card, suit, turn: nextSeat(game, skipped ?? seat) });
  },
  draw(game, entry, next) {
    take(game, entry);
    const stays = keepsTurn(game, entry.seat, next);
    Object.assign(game.round, {
      turn: stays ? entry.seat : nextSeat(game, entry.seat),
      owed: 0,
      drawn: stays && game.rules.draw === "once_and_play" && Boolean(next?.by),
    });
  },
  pass(game, { seat }) {
    Object.assign(game.round, { turn: nextSeat(game, seat), owed: 0, drawn: false });
  },
  forfeit(game, { seat }) {
    game.seats[seat].forfeited = true;
  },
  round_end(game, entry) {
    game.last_round = entry;
    game.round.turn = null;
    game.seats.forEach((seat, index) => (seat.score = entry.scores[index]));
  },
  game_end(game) {
    game.round.turn = null;
  },
};

/** `next` is the entry that follows, if it is known yet. */
export function advance(before, entry, next) {
  const game = structuredClone(before);
  game.version = entry.seq;
  if (game.you) Object.assign(game.you, { legal_moves: [], your_turn: false });
  if (game.round) {
    game.round.deadline = null;
    EFFECTS[entry.type]?.(game, entry, next);
    if (entry.reshuffled) restock(game);
  }
  return game;
}
