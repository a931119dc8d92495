// Crazy Eights with this project's default rules, written as boardgame.io's manual advises.
const { INVALID_MOVE } = require("boardgame.io/core");

const SUITS = ["C", "D", "H", "S"];
const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const DECK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));
const POINTS = { A: 1, 8: 50, J: 10, Q: 10, K: 10 };
const HAND_SIZE = 7;
const TARGET_SCORE = 100;

const rankOf = (card) => card.slice(0, -1);
const suitOf = (card) => card.slice(-1);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const points = (hand) => sum(hand.map((card) => POINTS[rankOf(card)] ?? Number(rankOf(card))));
const matches = (G, card) => suitOf(card) === G.suit || rankOf(card) === rankOf(G.top);
const playable = (G, card) => rankOf(card) === "8" || matches(G, card);
const after = (G, seat) => (seat + G.direction + G.hands.length) % G.hands.length;

function deal(round, players, random) {
  const stock = random.Shuffle(DECK);
  const hands = Array.from({ length: players }, () => stock.splice(0, HAND_SIZE));
  const top = stock.shift();
  const turn = round % players;
  return { round, hands, stock, top, suit: suitOf(top), turn, direction: 1, passes: 0 };
}

function endRound(G, random) {
  const held = G.hands.map(points);
  const fewest = Math.min(...held);
  if (held.indexOf(fewest) === held.lastIndexOf(fewest)) {
    G.scores[held.indexOf(fewest)] += sum(held) - fewest;
  }
  Object.assign(G, deal(G.round + 1, G.hands.length, random));
}

function play({ G, events, random }, card, named) {
  const hand = G.hands[G.turn];
  if (!hand.includes(card) || !playable(G, card)) return INVALID_MOVE;
  const rank = rankOf(card);
  if (named && !(SUITS.includes(named) && rank === "8" && matches(G, card))) return INVALID_MOVE;
  hand.splice(hand.indexOf(card), 1);
  Object.assign(G, { top: card, suit: named || suitOf(card), passes: 0 });
  if (rank === "A") G.direction = -G.direction;
  G.turn = after(G, G.turn);
  if (rank === "2") G.hands[G.turn].push(...G.stock.splice(0, 2));
  if (rank === "Q") G.turn = after(G, G.turn);
  if (hand.length === 0) endRound(G, random);
  events.endTurn();
}

function draw({ G }) {
  if (G.stock.length === 0) return INVALID_MOVE;
  const count = G.stock.findIndex((card) => playable(G, card)) + 1 || G.stock.length;
  G.hands[G.turn].push(...G.stock.splice(0, count));
}

function pass({ G, events, random }) {
  if (G.stock.length > 0) return INVALID_MOVE;
  G.turn = after(G, G.turn);
  G.passes += 1;
  if (G.passes === G.hands.length) endRound(G, random);
  events.endTurn();
}

module.exports = {
  name: "crazy-eights",
  disableUndo: true,
  setup: ({ ctx, random }) => ({
    scores: Array(ctx.numPlayers).fill(0),
    ...deal(1, ctx.numPlayers, random),
  }),
  // A client lacks the hidden cards, so it cannot work a move out for itself.
  moves: {
    play: { move: play, client: false },
    draw: { move: draw, client: false },
    pass: { move: pass, client: false },
  },
  turn: { order: { first: ({ G }) => G.turn, next: ({ G }) => G.turn } },
  endIf: ({ G }) => {
    const best = Math.max(...G.scores);
    if (best >= TARGET_SCORE) return { winner: String(G.scores.indexOf(best)) };
  },
  playerView: ({ G: { hands, stock, ...open }, playerID }) => ({
    ...open,
    hand: hands[playerID] ?? null,
    counts: hands.map((hand) => hand.length),
    stock: stock.length,
  }),
};
