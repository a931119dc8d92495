// Why a game ended.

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

const REASONS = {
  target_score(game) {
    const { seat } = game.seats.reduce((best, each) => (each.score > best.score ? each : best));
    return `${who(game, seat)} reached the target of ${count(game.rules.target_score, "point")}.`;
  },
  forfeit: ({ seats }) =>
    seats.filter((seat) => !seat.forfeited).length > 1
      ? "Only bots were left, so the game ended."
      : "Only one player was left, so the game ended.",
  round_limit: ({ max_rounds }) => `The game was set to end after ${count(max_rounds, "round")}.`,
  host_left: ({ host }) => (host ? "The host closed this table." : "This table’s host has gone."),
  expired: () => "This table did not fill in time.",
  moderator: () => "A moderator stopped this game.",
};

const TIME_LIMIT = "The game reached its time limit, so the server played the last round out.";

export const pastTimeLimit = ({ ends_at }, time) =>
  Boolean(ends_at) && Date.parse(time) >= Date.parse(ends_at);

/** From the `game_end` entry. */
export function endReason(game, { end_reason, at }) {
  const reason = REASONS[end_reason]?.(game) ?? "";
  if (!pastTimeLimit(game, at)) return reason;
  return { round_limit: TIME_LIMIT, target_score: `${TIME_LIMIT} ${reason}` }[end_reason] ?? reason;
}

/** How each forfeited seat was lost, and why that may rank it below a lower score. */
export function forfeitNotes(game, log) {
  const notes = log.filter(({ type }) => type === "forfeit").map((e) => forfeitSentence(game, e));
  const outranked = (seat) =>
    game.seats.some((other) => other.rank < seat.rank && other.score < seat.score);
  if (game.seats.some(outranked)) notes.push("A forfeit ranks below the rest, whatever the score.");
  return notes;
}
