// The API writes a card as rank then suit: "AS", "10H", "QD".

const SUITS = { S: "spades", H: "hearts", C: "clubs", D: "diamonds" };
const RANKS = {
  A: "Ace",
  2: "Two",
  3: "Three",
  4: "Four",
  5: "Five",
  6: "Six",
  7: "Seven",
  9: "Nine",
  10: "Ten",
  J: "Jack",
  Q: "Queen",
  K: "King",
  8: "Eight",
};
const RANK_ORDER = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

/** Black and red by turns, so that neighbours in a hand are easy to tell apart. */
export const SUIT_ORDER = Object.values(SUITS);

export const rankOf = (card) => card.slice(0, -1);
export const suitOf = (card) => SUITS[card.at(-1)];
export const rankName = (card) => RANKS[rankOf(card)];
export const cardName = (card) => `${rankName(card)} of ${suitOf(card)}`;

export function points(card) {
  const rank = rankOf(card);
  return { 8: 50, A: 1, J: 10, Q: 10, K: 10 }[rank] ?? Number(rank);
}

const place = (card) => SUIT_ORDER.indexOf(suitOf(card)) * 13 + RANK_ORDER.indexOf(rankOf(card));

export const sorted = (cards) => [...cards].sort((a, b) => place(a) - place(b));
