// The rule options in plain words, for the new-game form and for a table's own rules.

import { cardBack, cardFace } from "../cards/faces.js";
import { dialog } from "../ui/dialog.js";
import { h, icon } from "../ui/dom.js";
import { count, duration, soon } from "../ui/words.js";

export const SPECIALS = [
  ["draw_two", "Twos: take two", "The next player takes two cards, then has their turn."],
  ["skip", "Queens: miss a turn", "The next player is skipped."],
  ["reverse", "Aces: turn round", "Play changes direction."],
];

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

export const DRAWS = [
  [
    "until_playable",
    "Draw until you can play",
    "One draw takes cards until one fits, and it is still your turn.",
  ],
  ["once_and_pass", "Draw one card", "A draw ends your turn, even if the card fits."],
];

export const LEVELS = [
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];

export const STANDARD = {
  draw_two: true,
  skip: true,
  reverse: true,
  eights: "suit_if_matching",
  draw: "until_playable",
  target_score: 100,
};

export const MOST_ROUNDS = 200;
export const TIMEOUTS_TO_FORFEIT = 3;

/** The number of the last round, if the host chose one. */
export const roundLimit = ({ max_rounds }) => (max_rounds < MOST_ROUNDS ? max_rounds : null);

/** Whether a table is played over days, so that time away applies to it. */
export const isSlow = (game) => game.turn_seconds >= 3600;

/** When a seat's absence ends, if it makes any difference at this table. */
export const awayUntil = (game, seat) => (isSlow(game) && !seat.forfeited ? seat.away_until : null);

const SPECIAL_CARDS = { draw_two: ["2C", "Twos"], skip: ["QH", "Queens"], reverse: ["AS", "Aces"] };

export const rule = (picture, term, text) =>
  h("div", h("dt", h("span.picture", { "aria-hidden": true }, picture), term), h("dd", text));

const chosen = (options, value) =>
  options.find(([name]) => name === value)?.slice(1) ?? [value, ""];

function special(rules, [name, ...words]) {
  const [card, plural] = SPECIAL_CARDS[name];
  return rule(
    cardFace(card),
    ...(rules[name] ? words : [`${plural} are ordinary`, "They do nothing special."]),
  );
}

export const ruleList = (rules, ...more) =>
  h(
    "dl.rules",
    rule(
      cardFace("5D"),
      "Match the suit or the rank",
      "Play one card a turn. The first to run out of cards wins the round.",
    ),
    rule(cardFace("8S"), ...chosen(EIGHTS, rules.eights)),
    SPECIALS.map((option) => special(rules, option)),
    rule(cardBack(), ...chosen(DRAWS, rules.draw)),
    rule(
      h("span.card.gap"),
      "Pass when the stock is empty",
      "If everyone passes in turn, the hand with the fewest points wins the round.",
    ),
    rule(
      icon("flag"),
      `First to ${count(rules.target_score, "point")}`,
      "A round’s winner scores the other hands: Eights 50, court cards 10, Aces 1, the rest their number.",
    ),
    more,
  );

export const tableRules = (game) =>
  ruleList(
    game.rules,
    rule(
      icon("clock"),
      `${duration(game.turn_seconds)} a turn`,
      "After that the server moves for you. Three timeouts without a move of your own forfeit your seat.",
    ),
    roundLimit(game) &&
      rule(
        icon("last"),
        `${count(game.max_rounds, "round")} at most`,
        "If nobody has reached the target by then, the highest score wins.",
      ),
    game.time_limit_seconds &&
      rule(
        icon("calendar"),
        game.ends_at
          ? `Ends ${soon(game.ends_at)} at the latest`
          : `Ends ${duration(game.time_limit_seconds)} after the first deal at the latest`,
        "The server then plays the round out for everyone, and the highest score wins.",
      ),
  );

export const showRules = (game) => dialog("The rules of this table", () => tableRules(game));

/** One line that tells a table from the others in a list. */
export function summary(game) {
  const houseRules = Object.keys(STANDARD).some(
    (name) => name !== "target_score" && game.rules[name] !== STANDARD[name],
  );
  return [
    game.max_rounds === 1 ? "One round" : `First to ${game.rules.target_score}`,
    roundLimit(game) > 1 && `${game.max_rounds} rounds at most`,
    game.time_limit_seconds && `over in ${duration(game.time_limit_seconds)}`,
    `${duration(game.turn_seconds)} a turn`,
    houseRules && "house rules",
    game.rated && "rated",
    game.practice && "practice",
    game.tournament && "tournament",
  ]
    .filter(Boolean)
    .join(" · ");
}
