// @ts-check
// The rule options in plain words. A choice is [value, label, what it means].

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
  ["A", "Aces"],
  ["3", "Threes"],
  ["4", "Fours"],
  ["5", "Fives"],
  ["6", "Sixes"],
  ["7", "Sevens"],
  ["9", "Nines"],
  ["10", "Tens"],
  ["J", "Jacks"],
  ["Q", "Queens"],
  ["K", "Kings"],
]);

export const EIGHTS = [
  [
    "suit_if_matching",
    "Eights go on anything",
    "You name the next suit only if your Eight matches.",
  ],
  ["anytime", "Eights are fully wild", "Play one on anything, and always name the next suit."],
  [
    "only_if_matching",
    "Eights must match",
    "Play one like any other card, then name the next suit.",
  ],
];

/** `draw_two` and `penalty` as one choice: see `twos`. */
export const TWOS = [
  ["take_and_play", "Twos: take two", "The next player takes two cards, then has their turn."],
  [
    "take_and_miss",
    "Twos: take two and miss a turn",
    "The next player takes two cards, and does not play.",
  ],
  [
    "stack",
    "Twos stack",
    "The next player adds a Two of their own, or takes two cards for every Two and misses the turn.",
  ],
  ["ordinary", "Twos are ordinary", "They do nothing special."],
];

export const DRAWS = [
  [
    "until_playable",
    "Draw until you can play",
    "One draw takes cards until one fits, and it is still your turn.",
  ],
  [
    "once_and_play",
    "Draw one, and play it if it fits",
    "You may play that card at once, but no other. Otherwise your turn ends.",
  ],
  ["once_and_pass", "Draw one card", "A draw ends your turn, even if the card fits."],
];

export const SCORINGS = [
  ["winner_takes", "Highest score wins", "A round’s winner scores the cards in the other hands."],
  [
    "lowest_wins",
    "Lowest score wins",
    "After each round, everyone adds the cards left in their own hand.",
  ],
];

export const RESHUFFLE = [
  "Reshuffle the discards",
  "When the stock runs out, the cards under the top one become the stock, up to ten times a round.",
];

/** @param {Rules} rules */
export const twos = (rules) => (rules.draw_two ? rules.penalty : "ordinary");

/** @param {Rules} rules */
export const lowestWins = (rules) => rules.scoring === "lowest_wins";
