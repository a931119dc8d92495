// A tournament in plain words.

import { _, ngettext, pgettext } from "../languages/gettext.js";
import { summary } from "../table/rules.js";
import { plainName } from "../ui/player.js";
import { day, list, moment, number } from "../ui/words.js";

const CALLED_OFF = {
  too_few_entrants: pgettext("a tournament", "Called off: fewer than two could play"),
  expired: pgettext("a tournament", "Called off: it was not started in time"),
  organiser: pgettext("a tournament", "Called off by its organiser"),
  moderator: pgettext("a tournament", "Called off by a moderator"),
};
const MOST_WINNERS_NAMED = 3;

const STATES = {
  left: pgettext("state of an entrant", "left"),
  removed: pgettext("state of an entrant", "removed"),
  dropped: pgettext("state of an entrant", "dropped"),
};

export const points = (amount) => number(Math.round(amount * 100) / 100);

/** Why an entrant is out, or false if they are not. */
export const whyOut = ({ state }) => state !== "playing" && (STATES[state] ?? state);

export const entrantCount = (entrants) => ngettext("{count} entrant", "{count} entrants", entrants);

function outcome({ standings, finished_at }) {
  // A list has the short form, with no standings.
  if (!standings.length)
    return pgettext("a tournament", "Finished {date}", { date: day(finished_at) });
  const winners = standings.filter((line) => line.rank === 1).map(plainName);
  if (!winners.length) return _("Nobody won");
  if (winners.length === 1) return _("{name} won", { name: winners[0] });
  if (winners.length <= MOST_WINNERS_NAMED)
    return _("{names} share first place", { names: list(winners) });
  // Translators: {count} is a number of players.
  return ngettext("{count} shares first place", "{count} share first place", winners.length);
}

/** How far it has got. */
export function progress(tournament) {
  const { status, stage, stages, starts_at, end_reason } = tournament;
  if (status === "waiting")
    return starts_at
      ? pgettext("a tournament", "Starts {time}", { time: moment(starts_at) })
      : pgettext("a tournament", "Starts when its organiser says");
  if (end_reason === "nobody_played")
    return pgettext("a tournament", "Ended early, as nobody played in stage {stage}", { stage });
  if (status === "active") return _("Stage {stage} of {stages}", { stage, stages });
  if (end_reason === "organiser" && !tournament.organiser)
    return pgettext("a tournament", "Called off, and its organiser’s account is deleted");
  if (status === "finished") return outcome(tournament);
  return CALLED_OFF[end_reason] ?? pgettext("a tournament", "Called off");
}

export const progressAndSize = (tournament) =>
  `${progress(tournament)} · ${entrantCount(tournament.entrants)}`;

export const format = ({ stages, table_size, game }) =>
  // Translators: {seats} is from 2 to 6. {terms} is such as "One round · 1 day a turn".
  ngettext(
    "{count} stage · tables of {seats}. Each game: {terms}",
    "{count} stages · tables of {seats}. Each game: {terms}",
    stages,
    { seats: table_size, terms: summary(game) },
  );
