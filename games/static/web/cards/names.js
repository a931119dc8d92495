// The API writes a card as rank then suit: "AS", "10H", "QD".

import { pgettext } from "../languages/gettext.js";

const SUITS = { S: "spades", H: "hearts", C: "clubs", D: "diamonds" };
// Each rank has a text of its own, since its gender may decide the words round it.
const NAMES = {
  // Translators: {suit} is one of the four texts with the context "suit in a card’s name".
  A: (suit) => pgettext("card", "Ace of {suit}", { suit }),
  2: (suit) => pgettext("card", "Two of {suit}", { suit }),
  3: (suit) => pgettext("card", "Three of {suit}", { suit }),
  4: (suit) => pgettext("card", "Four of {suit}", { suit }),
  5: (suit) => pgettext("card", "Five of {suit}", { suit }),
  6: (suit) => pgettext("card", "Six of {suit}", { suit }),
  7: (suit) => pgettext("card", "Seven of {suit}", { suit }),
  8: (suit) => pgettext("card", "Eight of {suit}", { suit }),
  9: (suit) => pgettext("card", "Nine of {suit}", { suit }),
  10: (suit) => pgettext("card", "Ten of {suit}", { suit }),
  J: (suit) => pgettext("card", "Jack of {suit}", { suit }),
  Q: (suit) => pgettext("card", "Queen of {suit}", { suit }),
  K: (suit) => pgettext("card", "King of {suit}", { suit }),
};
const OF_SUIT = {
  // Translators: As in "Queen of spades": "dame de pique", "дама пик".
  spades: pgettext("suit in a card’s name", "spades"),
  hearts: pgettext("suit in a card’s name", "hearts"),
  clubs: pgettext("suit in a card’s name", "clubs"),
  diamonds: pgettext("suit in a card’s name", "diamonds"),
};
const CORNERS = {
  // Translators: The Ace's letter, as your language's decks print it. One character, or two at most.
  A: pgettext("corner of a card", "A"),
  J: pgettext("corner of a card", "J"),
  Q: pgettext("corner of a card", "Q"),
  K: pgettext("corner of a card", "K"),
};
const RANK_ORDER = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

/** Black and red by turns, so that neighbours in a hand are easy to tell apart. */
export const SUIT_ORDER = Object.values(SUITS);

export const rankOf = (card) => card.slice(0, -1);
export const suitOf = (card) => SUITS[card.at(-1)];
export const ofSuit = (card) => OF_SUIT[suitOf(card)];
export const cardName = (card) => NAMES[rankOf(card)](ofSuit(card));

/** The rank as it is printed on the card. */
export const cornerOf = (card) => CORNERS[rankOf(card)] ?? rankOf(card);

export function points(card) {
  const rank = rankOf(card);
  return { 8: 50, A: 1, J: 10, Q: 10, K: 10 }[rank] ?? Number(rank);
}

const place = (card) => SUIT_ORDER.indexOf(suitOf(card)) * 13 + RANK_ORDER.indexOf(rankOf(card));

export const sorted = (cards) => [...cards].sort((a, b) => place(a) - place(b));
