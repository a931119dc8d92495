// @ts-check
// The rule options in plain words. A choice is [value, label, what it means].

import { _, pgettext } from "../languages/gettext.js";


/** @typedef {Schemas["Rules"]} Rules */

/** @type {Rules} */
export const STANDARD = {
  draw_two: true,
  skip: true,
  reverse: true,
  eights: "suit_if_matching",
  draw: "until_playable",
  target_score: 100,
  hand_size: 7,
  penalty: "take_and_play",
  reshuffle: false,
  skip_rank: "Q",
  reverse_rank: "A",
  scoring: "winner_takes",
};

export const HAND_SIZES = [3, 4, 5, 6, 7, 8, 9, 10];
export const MOST_DEALT = 44;

/** The ranks that can skip or reverse. */
export const RANKS = new Map([
  ["A", pgettext("rank, plural", "Aces")],
  ["3", pgettext("rank, plural", "Threes")],
  ["4", pgettext("rank, plural", "Fours")],
  ["5", pgettext("rank, plural", "Fives")],
  ["6", pgettext("rank, plural", "Sixes")],
  ["7", pgettext("rank, plural", "Sevens")],
  ["9", pgettext("rank, plural", "Nines")],
  ["10", pgettext("rank, plural", "Tens")],
  ["J", pgettext("rank, plural", "Jacks")],
  ["Q", pgettext("rank, plural", "Queens")],
  ["K", pgettext("rank, plural", "Kings")],
]);

export const EIGHTS = [
  [
    "suit_if_matching",
    _("Eights go on anything"),
    _("You name the next suit only if your Eight matches."),
  ],
  ["anytime", _("Eights are fully wild"), _("Play one on anything, and always name the next suit.")],
  [
    "only_if_matching",
    _("Eights must match"),
    _("Play one like any other card, then name the next suit."),
  ],
];

/** `draw_two` and `penalty` as one choice: see `twos`. */
export const TWOS = [
  ["take_and_play", _("Twos: take two"), _("The next player takes two cards, then has their turn.")],
  [
    "take_and_miss",
    _("Twos: take two and miss a turn"),
    _("The next player takes two cards, and does not play."),
  ],
  [
    "stack",
    _("Twos stack"),
    _("The next player adds a Two of their own, or takes two cards for every Two and misses the turn."),
  ],
  ["ordinary", _("Twos are ordinary"), _("They do nothing special.")],
];

export const DRAWS = [
  [
    "until_playable",
    _("Draw until you can play"),
    _("One draw takes cards until one fits, and it is still your turn."),
  ],
  [
    "once_and_play",
    _("Draw one, and play it if it fits"),
    _("You may play that card at once, but no other. Otherwise your turn ends."),
  ],
  ["once_and_pass", _("Draw one card"), _("A draw ends your turn, even if the card fits.")],
];

export const SCORINGS = [
  ["winner_takes", _("Highest score wins"), _("A round’s winner scores the cards in the other hands.")],
  [
    "lowest_wins",
    _("Lowest score wins"),
    _("After each round, everyone adds the cards left in their own hand."),
  ],
];

export const RESHUFFLE = [
  _("Reshuffle the discards"),
  _("When the stock runs out, the cards under the top one become the stock, up to ten times a round."),
];

/** @param {Rules} rules */
export const twos = (rules) => (rules.draw_two ? rules.penalty : "ordinary");

/** @param {Rules} rules */
export const lowestWins = (rules) => rules.scoring === "lowest_wins";
