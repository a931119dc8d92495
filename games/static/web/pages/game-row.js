// One game in a list.

import { isOver } from "../api/games.js";
import { isMyTurn } from "../api/inbox.js";
import { cardFace } from "../cards/faces.js";
import { ratingChange } from "../history/ratings.js";
import { _, ngettext, pgettext } from "../languages/gettext.js";
import { isMine, seatName } from "../table/names.js";
import { TIMEOUTS_TO_FORFEIT, awayUntil, roundLimit, summary } from "../table/rules.js";
import { countdown } from "../ui/countdown.js";
import { h } from "../ui/dom.js";
import { day, list, ordinal, soon } from "../ui/words.js";

const date = (time) => day(time).replaceAll(" ", "\u00a0");

function company(game, own) {
  const others = game.seats.filter((seat) => seat.state !== "open" && seat !== own);
  const bots = others.filter((seat) => seat.bot).length;
  const names = [
    ...others.filter((seat) => !seat.bot).map(seatName),
    ...(bots ? [ngettext("{count} bot", "{count} bots", bots)] : []),
  ];
  // Translators: "Their table" is that of the one player whose profile is on show.
  if (!names.length) return own && !isMine(game, own.seat) ? _("Their table") : _("Your table");
  // Translators: a game's title. {names} cannot be declined, and is such as "ana and 2 bots".
  return own || game.status === "waiting" ? _("With {names}", { names: list(names) }) : list(names);
}

function picture(game, own) {
  if (game.round) return cardFace(game.round.top_card);
  const taken = game.seats.filter((seat) => seat.state === "taken").length;
  const text = isOver(game)
    ? own?.rank
      ? ordinal(own.rank)
      : "–"
    : `${taken}/${game.seats.length}`;
  return h("span.badge", { class: own?.rank === 1 && !game.voided && "won" }, text);
}

function outcome(game, own) {
  const { seats, winner } = game;
  if (winner !== null)
    return isMine(game, winner) ? _("You won") : _("{name} won", { name: seatName(seats[winner]) });
  if (own?.rank === 1) return _("Tied for first");
  const first = seats.filter((seat) => seat.rank === 1);
  const others = first.filter((seat) => !isMine(game, seat.seat)).map(seatName);
  const names = list(others);
  return others.length < first.length
    ? _("You tied with {names}", { names })
    : _("{names} tied", { names });
}

// Translators: short for "points".
const points = ({ score }) => ngettext("{count} pt", "{count} pts", score);

/** Beside another's name, a bare score would read as theirs. */
function finalScore(game, own) {
  if (own.rank === 1) return points(own);
  if (isMine(game, own.seat))
    return ngettext("{count} pt for you", "{count} pts for you", own.score);
  const name = seatName(own);
  return ngettext("{count} pt for {name}", "{count} pts for {name}", own.score, { name });
}

const result = (game, own) => [
  outcome(game, own),
  own && !own.forfeited && finalScore(game, own),
  date(game.finished_at),
];

function whoseTurn(game) {
  const onTurn = game.seats[game.round.turn];
  // Translators: it is the turn of the bot that plays on for a forfeited seat.
  if (onTurn.forfeited) return _("a stand-in to play");
  if (isMine(game, onTurn.seat)) return !isMyTurn(game) && _("autoplay is moving");
  // Translators: it is that player's turn.
  return _("{name} to play", { name: seatName(onTurn) });
}

function progress(game, own) {
  const [round, last] = [game.round.number, roundLimit(game)];
  return [
    last ? _("Round {round} of {last}", { round, last }) : _("Round {round}", { round }),
    own && !own.forfeited && points(own),
    whoseTurn(game),
  ];
}

function standing(game, own) {
  const empty = game.seats.filter((seat) => seat.state !== "taken").length;
  const parts = {
    waiting: () => [ngettext("{count} seat to fill", "{count} seats to fill", empty)],
    aborted: () => [pgettext("a game", "Called off"), date(game.finished_at)],
    finished: () => result(game, own),
    active: () => progress(game, own),
  }[game.status]?.();
  return (parts ?? [game.status]).filter(Boolean).join(" · ");
}

function absences(game) {
  const away = game.seats.filter((seat) => awayUntil(game, seat));
  return away.map((seat) => {
    const until = date(seat.away_until);
    return isMine(game, seat.seat)
      ? _("You are away until {date}", { date: until })
      : _("{name} is away until {date}", { name: seatName(seat), date: until });
  });
}

function missedTurns({ timeouts }) {
  const left = TIMEOUTS_TO_FORFEIT - timeouts;
  if (left === 1)
    return ngettext(
      "{count} timeout: one more forfeits your seat",
      "{count} timeouts: one more forfeits your seat",
      timeouts,
    );
  // Translators: {left} is 2.
  return ngettext(
    "{count} timeout: {left} more forfeit your seat",
    "{count} timeouts: {left} more forfeit your seat",
    timeouts,
    { left },
  );
}

function notes(game, own) {
  const playing = game.status === "active" && game.you && own && !own.forfeited;
  const warnings = [
    game.voided && pgettext("a game", "Voided by a moderator"),
    playing && own.timeouts > 0 && isMine(game, own.seat) && missedTurns(own),
  ];
  const facts = [
    own?.forfeited && pgettext("a seat", "Forfeited"),
    game.status === "active" && game.ends_at && _("Ends by {time}", { time: soon(game.ends_at) }),
    playing && game.you.autoplay === "forced" && _("Autoplay on"),
    ...absences(game),
  ];
  const tags = (selector, texts) => texts.filter(Boolean).map((text) => h(selector, text));
  const all = [...tags("span.tag.warning", warnings), ...tags("span.tag", facts)];
  return all.length > 0 && h("div.notes", all);
}

/** Told from the seat of `username`, if they have one. `buttons` go at the end of the row. */
export function gameRow(game, username, ...buttons) {
  const own = username ? game.seats.find((seat) => seat.username === username) : undefined;
  const trailing = [
    isMyTurn(game) && countdown(game.round.deadline, game.turn_seconds / 4),
    ...buttons,
  ].filter(Boolean);
  return h(
    "li.game-row",
    h(
      "div.picture",
      { "aria-hidden": !own?.rank },
      picture(game, own),
      own?.rating_change != null && !game.voided && ratingChange(own.rating_change),
    ),
    h(
      "div.about",
      h("a", { href: `#/games/${game.id}`, "data-key": game.id }, company(game, own)),
      h("p", standing(game, own)),
      h("p.hint", game.club && [h("bdi.club-name", game.club.name), " · "], summary(game)),
    ),
    trailing.length > 0 && h("div.row", trailing),
    notes(game, own),
  );
}
