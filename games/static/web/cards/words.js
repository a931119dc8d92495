// @ts-check
// Cards and suits in the forms that labels and sentences need.

import { _, pgettext } from "../languages/gettext.js";
import { cardChip } from "./faces.js";
import { ofSuit, rankOf } from "./names.js";

/** @type {Record<string, (suit: string) => string>} */
const OBJECTS = {
  // Translators: The object of "play" or "draw": "l’as de pique", "туза пик". {suit} is a "suit in a card’s name".
  A: (suit) => pgettext("card as an object", "the Ace of {suit}", { suit }),
  2: (suit) => pgettext("card as an object", "the Two of {suit}", { suit }),
  3: (suit) => pgettext("card as an object", "the Three of {suit}", { suit }),
  4: (suit) => pgettext("card as an object", "the Four of {suit}", { suit }),
  5: (suit) => pgettext("card as an object", "the Five of {suit}", { suit }),
  6: (suit) => pgettext("card as an object", "the Six of {suit}", { suit }),
  7: (suit) => pgettext("card as an object", "the Seven of {suit}", { suit }),
  8: (suit) => pgettext("card as an object", "the Eight of {suit}", { suit }),
  9: (suit) => pgettext("card as an object", "the Nine of {suit}", { suit }),
  10: (suit) => pgettext("card as an object", "the Ten of {suit}", { suit }),
  J: (suit) => pgettext("card as an object", "the Jack of {suit}", { suit }),
  Q: (suit) => pgettext("card as an object", "the Queen of {suit}", { suit }),
  K: (suit) => pgettext("card as an object", "the King of {suit}", { suit }),
};

/** @type {Record<string, string>} */
const ANOTHER = {
  // Translators: The object in "Play spades or another Ace."
  A: _("another Ace"),
  2: _("another Two"),
  3: _("another Three"),
  4: _("another Four"),
  5: _("another Five"),
  6: _("another Six"),
  7: _("another Seven"),
  8: _("another Eight"),
  9: _("another Nine"),
  10: _("another Ten"),
  J: _("another Jack"),
  Q: _("another Queen"),
  K: _("another King"),
};

/** @type {Record<string, string>} */
export const SUIT_LABELS = {
  spades: pgettext("suit as a label", "Spades"),
  hearts: pgettext("suit as a label", "Hearts"),
  clubs: pgettext("suit as a label", "Clubs"),
  diamonds: pgettext("suit as a label", "Diamonds"),
};

/** @type {Record<string, string>} */
export const SUIT_WORDS = {
  // Translators: As in "You named spades" and "Play spades".
  spades: pgettext("suit as an object", "spades"),
  hearts: pgettext("suit as an object", "hearts"),
  clubs: pgettext("suit as an object", "clubs"),
  diamonds: pgettext("suit as an object", "diamonds"),
};

/**
 * "the Queen of hearts", as the object of a verb.
 * @param {string} card
 */
export const theCard = (card) => OBJECTS[rankOf(card)](ofSuit(card));

/**
 * A chip that screen readers say as the object of a verb.
 * @param {string} card
 */
export const theChip = (card) => cardChip(card, theCard(card));

/**
 * "another Queen", as the object of a verb.
 * @param {string} card
 */
export const anotherOfRank = (card) => ANOTHER[rankOf(card)];
