// A tournament in plain words.

import { summary } from "../table/rules.js";
import { count, day, list, moment } from "../ui/words.js";
import { plainName } from "../ui/player.js";

const CALLED_OFF = {
  too_few_entrants: "Called off: fewer than two could play",
  expired: "Called off: it was not started in time",
  organiser: "Called off by its organiser",
  moderator: "Called off by a moderator",
};
const MOST_WINNERS_NAMED = 3;

export const points = (number) => `${Math.round(number * 100) / 100}`;

function outcome({ standings, finished_at }) {
  // A list has the short form, with no standings.
  if (!standings.length) return `Finished ${day(finished_at)}`;
  const winners = standings.filter((line) => line.rank === 1).map(plainName);
  if (!winners.length) return "Nobody won";
  if (winners.length === 1) return `${winners[0]} won`;
  return `${winners.length > MOST_WINNERS_NAMED ? winners.length : list(winners)} share first place`;
}

/** How far it has got. */
export function progress(tournament) {
  const { status, stage, stages, starts_at, end_reason } = tournament;
  if (status === "waiting")
    return starts_at ? `Starts ${moment(starts_at)}` : "Starts when its organiser says";
  if (end_reason === "nobody_played") return `Ended early, as nobody played in stage ${stage}`;
  if (status === "active") return `Stage ${stage} of ${stages}`;
  if (end_reason === "organiser" && !tournament.organiser)
    return "Called off, and its organiser’s account is deleted";
  return status === "finished" ? outcome(tournament) : (CALLED_OFF[end_reason] ?? "Called off");
}

export const format = ({ stages, table_size, game }) =>
  `${count(stages, "stage")} · tables of ${table_size}. Each game: ${summary(game)}`;
