// Why a game ended.

import { lowestWins } from "../rules/options.js";
import { count } from "../ui/words.js";
import { isMine, owner, who } from "./names.js";

const FORFEITS = {
  resigned: "resigned",
  timeout: "forfeited after three timeouts without a move",
  removed: "was removed from the game",
};

export const forfeitSentence = (game, { seat, reason }) =>
  // The other cause of a removal is a deleted account, whose owner is not here to read this.
  reason === "removed" && isMine(game, seat)
    ? "A moderator removed you from this game."
    : `${owner(game, seat)} ${FORFEITS[reason] ?? "forfeited"}.`;

const TIME_LIMIT = "The game reached its time limit, so the server played the last round out.";

const REASONS = {
  target_score(game) {
    const { seat } = game.seats.reduce((best, each) => (each.score > best.score ? each : best));
    const target = count(game.rules.target_score, "point");
    return lowestWins(game.rules)
      ? `${who(game, seat)} reached ${target}, which ends the game. The lowest score wins.`
      : `${who(game, seat)} reached the target of ${target}.`;
  },
  forfeit: ({ seats }) =>
    seats.filter((seat) => !seat.forfeited).length > 1
      ? "Only bots were left, so the game ended."
      : "Only one player was left, so the game ended.",
  time_limit: () => TIME_LIMIT,
  // Games that their time limit ended before release 2.0 are stored with this reason.
  round_limit: ({ max_rounds, last_round }) =>
    last_round?.number < max_rounds
      ? TIME_LIMIT
      : `The game was set to end after ${count(max_rounds, "round")}.`,
  host_left: ({ host }) => (host ? "The host closed this table." : "This table’s host has gone."),
  expired: () => "This table did not fill in time.",
  moderator: () => "A moderator stopped this game.",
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
  if (game.seats.some(outranked)) notes.push("A forfeit ranks below the rest, whatever the score.");
  return notes;
}
