// Why a game ended.

import { _, ngettext } from "../languages/gettext.js";
import { lowestWins } from "../rules/options.js";
import { isMine, isYou, shortName, who } from "./names.js";

const OWN_FORFEITS = {
  resigned: _("You resigned."),
  timeout: _("You forfeited after three timeouts without a move."),
  // The other cause of a removal is a deleted account, whose owner is not here to read this.
  removed: _("A moderator removed you from this game."),
};

const FORFEITS = {
  resigned: (name) => _("{name} resigned.", { name }),
  timeout: (name) => _("{name} forfeited after three timeouts without a move.", { name }),
  removed: (name) => _("{name} was removed from the game.", { name }),
};

export const forfeitSentence = (game, { seat, reason }) =>
  isMine(game, seat) ? OWN_FORFEITS[reason] : FORFEITS[reason](shortName(game, seat));

const reachedTarget = (you, name, target) =>
  you
    ? ngettext(
        "You reached the target of {count} point.",
        "You reached the target of {count} points.",
        target,
      )
    : ngettext(
        "{name} reached the target of {count} point.",
        "{name} reached the target of {count} points.",
        target,
        { name },
      );

const reachedLimit = (you, name, limit) =>
  you
    ? ngettext(
        "You reached {count} point, which ends the game. The lowest score wins.",
        "You reached {count} points, which ends the game. The lowest score wins.",
        limit,
      )
    : ngettext(
        "{name} reached {count} point, which ends the game. The lowest score wins.",
        "{name} reached {count} points, which ends the game. The lowest score wins.",
        limit,
        { name },
      );

const TIME_LIMIT = _("The game reached its time limit, so the server played the last round out.");

const REASONS = {
  target_score(game) {
    const { seat } = game.seats.reduce((best, each) => (each.score > best.score ? each : best));
    const reached = lowestWins(game.rules) ? reachedLimit : reachedTarget;
    return reached(isYou(game, seat), who(game, seat), game.rules.target_score);
  },
  forfeit: ({ seats }) =>
    seats.filter((seat) => !seat.forfeited).length > 1
      ? _("Only bots were left, so the game ended.")
      : _("Only one player was left, so the game ended."),
  time_limit: () => TIME_LIMIT,
  // Games that their time limit ended before release 2.0 are stored with this reason.
  round_limit: ({ max_rounds, last_round }) =>
    last_round?.number < max_rounds
      ? TIME_LIMIT
      : ngettext(
          "The game was set to end after {count} round.",
          "The game was set to end after {count} rounds.",
          max_rounds,
        ),
  host_left: ({ host }) => (host ? _("The host closed this table.") : _("This table’s host has gone.")),
  expired: () => _("This table did not fill in time."),
  moderator: () => _("A moderator stopped this game."),
};

export const pastTimeLimit = ({ ends_at }, time) =>
  Boolean(ends_at) && Date.parse(time) >= Date.parse(ends_at);

/** From the `game_end` entry. */
export const endReason = (game, { end_reason }) => REASONS[end_reason]?.(game) ?? "";

/** How each forfeited seat was lost, and why that may rank it below a worse score. */
export function forfeitNotes(game, log) {
  const notes = log.filter(({ type }) => type === "forfeit").map((e) => forfeitSentence(game, e));
  const better = (one, other) =>
    lowestWins(game.rules) ? one.score < other.score : one.score > other.score;
  const outranked = (seat) =>
    game.seats.some((other) => other.rank < seat.rank && better(seat, other));
  if (game.seats.some(outranked)) notes.push(_("A forfeit ranks below the rest, whatever the score."));
  return notes;
}
