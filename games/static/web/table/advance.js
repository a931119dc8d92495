// Moves a game view on by one log entry. Bots answer in milliseconds, so the server's view is
// often several moves ahead of what a person can follow; these are the tables in between.
// They never offer a move: only the server says what is legal.

import { suitOf } from "../cards/names.js";

const HAND = 7;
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

const EFFECTS = {
  deal(game, { round, dealer, starter, hands }) {
    const stock = DECK - HAND * game.seats.length - 1;
    game.round = {
      number: round,
      dealer,
      direction: "clockwise",
      top_card: starter,
      suit: suitOf(starter),
      stock,
    };
    game.round.turn = nextSeat(game, dealer);
    game.seats.forEach((each, seat) => {
      each.card_count = HAND;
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
    Object.assign(round, { top_card: card, suit, turn: nextSeat(game, skipped ?? seat) });
  },
  draw(game, entry) {
    take(game, entry);
    if (game.rules.draw === "once_and_pass") game.round.turn = nextSeat(game, entry.seat);
  },
  pass(game, { seat }) {
    game.round.turn = nextSeat(game, seat);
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

export function advance(before, entry) {
  const game = structuredClone(before);
  game.version = entry.seq;
  if (game.you) Object.assign(game.you, { legal_moves: [], your_turn: false });
  if (game.round) {
    game.round.deadline = null;
    EFFECTS[entry.type]?.(game, entry);
  }
  return game;
}
