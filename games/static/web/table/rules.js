// A table's terms in plain words: its rules, its clock and its length.

import { _, ngettext, pgettext } from "../languages/gettext.js";
import { houseRules } from "../rules/differences.js";
import { STANDARD, lowestWins } from "../rules/options.js";
import { rule, ruleList } from "../rules/sheet.js";
import { dialog } from "../ui/dialog.js";
import { icon } from "../ui/dom.js";
import { duration, period, soon } from "../ui/words.js";

export { STANDARD };

export const LEVELS = [
  ["easy", pgettext("bot level", "Easy")],
  ["medium", pgettext("bot level", "Medium")],
  ["hard", pgettext("bot level", "Hard")],
  ["expert", pgettext("bot level", "Expert")],
];

const LEVEL_TAGS = {
  easy: pgettext("bot level", "easy"),
  medium: pgettext("bot level", "medium"),
  hard: pgettext("bot level", "hard"),
  expert: pgettext("bot level", "expert"),
};

/** A bot's level, to stand beside its name. Nothing for a person's seat. */
export const levelTag = (level) => LEVEL_TAGS[level] ?? level;

export const MOST_ROUNDS = 200;
export const TIMEOUTS_TO_FORFEIT = 3;

/** The number of the last round, if the host chose one. */
export const roundLimit = ({ max_rounds }) => (max_rounds < MOST_ROUNDS ? max_rounds : null);

/** Whether a table is played over days, so that time away applies to it. */
export const isSlow = (game) => game.turn_seconds >= 3600;

/** When a seat's absence ends, if it makes any difference at this table. */
export const awayUntil = (game, seat) => (isSlow(game) && !seat.forfeited ? seat.away_until : null);

const clock = (game) => _("{duration} a turn", { duration: duration(game.turn_seconds) });

const mostRounds = ({ max_rounds }) =>
  ngettext("{count} round at most", "{count} rounds at most", max_rounds);

export const tableRules = (game) =>
  ruleList(
    game.rules,
    rule(icon("clock"), [
      clock(game),
      _("After that the server moves for you. Three timeouts without a move of your own forfeit your seat."),
    ]),
    roundLimit(game) &&
      rule(icon("last"), [
        mostRounds(game),
        lowestWins(game.rules)
          ? _("The lowest score then wins.")
          : _("If nobody has reached the target by then, the highest score wins."),
      ]),
    game.time_limit_seconds &&
      rule(icon("calendar"), [
        game.ends_at
          ? _("Ends {time} at the latest", { time: soon(game.ends_at) })
          : _("Ends {period} after the first deal at the latest", {
              period: period(game.time_limit_seconds),
            }),
        lowestWins(game.rules)
          ? _("The server then plays the round out for everyone, and the lowest score wins.")
          : _("The server then plays the round out for everyone, and the highest score wins."),
      ]),
  );

export const showRules = (game) => dialog(_("The rules of this table"), () => tableRules(game));

/** One line that tells a table from the others in a list. */
export function summary(game) {
  const target = game.rules.target_score;
  const goal = lowestWins(game.rules)
    ? ngettext("Ends at {count} point", "Ends at {count} points", target)
    : // Translators: The first player to have so many points wins.
      ngettext("First to {count}", "First to {count}", target);
  return [
    game.max_rounds === 1 ? _("One round") : goal,
    roundLimit(game) > 1 && mostRounds(game),
    game.time_limit_seconds && _("over in {period}", { period: period(game.time_limit_seconds) }),
    clock(game),
    game.rated && pgettext("kind of game", "rated"),
    game.practice && pgettext("kind of game", "practice"),
    game.tournament && pgettext("kind of game", "tournament"),
    houseRules(game.rules),
  ]
    .filter(Boolean)
    .join(" · ");
}
