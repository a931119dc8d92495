// A table's terms in plain words: its rules, its clock and its length.

import { houseRules } from "../rules/differences.js";
import { STANDARD, lowestWins } from "../rules/options.js";
import { rule, ruleList } from "../rules/sheet.js";
import { dialog } from "../ui/dialog.js";
import { icon } from "../ui/dom.js";
import { count, duration, soon } from "../ui/words.js";

export { STANDARD };

export const LEVELS = [
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];

export const MOST_ROUNDS = 200;
export const TIMEOUTS_TO_FORFEIT = 3;

/** The number of the last round, if the host chose one. */
export const roundLimit = ({ max_rounds }) => (max_rounds < MOST_ROUNDS ? max_rounds : null);

/** Whether a table is played over days, so that time away applies to it. */
export const isSlow = (game) => game.turn_seconds >= 3600;

/** When a seat's absence ends, if it makes any difference at this table. */
export const awayUntil = (game, seat) => (isSlow(game) && !seat.forfeited ? seat.away_until : null);

export const tableRules = (game) =>
  ruleList(
    game.rules,
    rule(icon("clock"), [
      `${duration(game.turn_seconds)} a turn`,
      "After that the server moves for you. Three timeouts without a move of your own forfeit your seat.",
    ]),
    roundLimit(game) &&
      rule(icon("last"), [
        `${count(game.max_rounds, "round")} at most`,
        lowestWins(game.rules)
          ? "The lowest score then wins."
          : "If nobody has reached the target by then, the highest score wins.",
      ]),
    game.time_limit_seconds &&
      rule(icon("calendar"), [
        game.ends_at
          ? `Ends ${soon(game.ends_at)} at the latest`
          : `Ends ${duration(game.time_limit_seconds)} after the first deal at the latest`,
        lowestWins(game.rules)
          ? "The server then plays the round out for everyone, and the lowest score wins."
          : "The server then plays the round out for everyone, and the highest score wins.",
      ]),
  );

export const showRules = (game) => dialog("The rules of this table", () => tableRules(game));

/** One line that tells a table from the others in a list. */
export function summary(game) {
  const target = game.rules.target_score;
  const goal = lowestWins(game.rules) ? `Ends at ${count(target, "point")}` : `First to ${target}`;
  return [
    game.max_rounds === 1 ? "One round" : goal,
    roundLimit(game) > 1 && `${game.max_rounds} rounds at most`,
    game.time_limit_seconds && `over in ${duration(game.time_limit_seconds)}`,
    `${duration(game.turn_seconds)} a turn`,
    game.rated && "rated",
    game.practice && "practice",
    game.tournament && "tournament",
    houseRules(game.rules),
  ]
    .filter(Boolean)
    .join(" · ");
}
