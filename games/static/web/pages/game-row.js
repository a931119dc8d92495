// One game in a list.

import { isOver } from "../api/games.js";
import { isMyTurn } from "../api/inbox.js";
import { cardFace } from "../cards/faces.js";
import { ratingChange } from "../history/ratings.js";
import { isMine, seatName } from "../table/names.js";
import { TIMEOUTS_TO_FORFEIT, awayUntil, roundLimit, summary } from "../table/rules.js";
import { countdown } from "../ui/countdown.js";
import { h } from "../ui/dom.js";
import { count, day, list, ordinal, soon } from "../ui/words.js";

const date = (time) => day(time).replaceAll(" ", "\u00a0");

function company(game, own) {
  const others = game.seats.filter((seat) => seat.state !== "open" && seat !== own);
  const bots = others.filter((seat) => seat.bot).length;
  const names = [
    ...others.filter((seat) => !seat.bot).map(seatName),
    ...(bots ? [count(bots, "bot")] : []),
  ];
  if (!names.length) return own && !isMine(game, own.seat) ? "Their table" : "Your table";
  return own || game.status === "waiting" ? `With ${list(names)}` : list(names);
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

function result(game, own) {
  const { seats, winner } = game;
  const name = (seat) => (isMine(game, seat.seat) ? "you" : seatName(seat));
  const first = seats.filter((seat) => seat.rank === 1);
  const outcome =
    winner !== null
      ? `${isMine(game, winner) ? "You" : seatName(seats[winner])} won`
      : own?.rank === 1
        ? "Tied for first"
        : `${list(first.map(name))} tied`;
  // Beside another's name, a bare score would read as theirs.
  const score = own && `${count(own.score, "pt")}${own.rank === 1 ? "" : ` for ${name(own)}`}`;
  return [outcome, !own?.forfeited && score, date(game.finished_at)];
}

function progress(game, own) {
  const onTurn = game.seats[game.round.turn];
  const turn = onTurn.forfeited
    ? "a stand-in to play"
    : isMine(game, onTurn.seat)
      ? !isMyTurn(game) && "autoplay is moving"
      : `${seatName(onTurn)} to play`;
  const limited = roundLimit(game);
  return [
    `Round ${game.round.number}${limited ? ` of ${game.max_rounds}` : ""}`,
    own && !own.forfeited && count(own.score, "pt"),
    turn,
  ];
}

function standing(game, own) {
  const empty = game.seats.filter((seat) => seat.state !== "taken").length;
  const parts = {
    waiting: () => [`${count(empty, "seat")} to fill`],
    aborted: () => ["Called off", date(game.finished_at)],
    finished: () => result(game, own),
    active: () => progress(game, own),
  }[game.status]();
  return parts.filter(Boolean).join(" · ");
}

function absences(game) {
  const away = game.seats.filter((seat) => awayUntil(game, seat));
  return away.map((seat) => {
    const who = isMine(game, seat.seat) ? "You are" : `${seatName(seat)} is`;
    return `${who} away until ${date(seat.away_until)}`;
  });
}

function missedTurns({ timeouts }) {
  const left = TIMEOUTS_TO_FORFEIT - timeouts;
  const stake = left === 1 ? "one more forfeits" : `${left} more forfeit`;
  return `${count(timeouts, "timeout")}: ${stake} your seat`;
}

function notes(game, own) {
  const playing = game.status === "active" && game.you && own && !own.forfeited;
  const warnings = [
    game.voided && "Voided by a moderator",
    playing && own.timeouts > 0 && isMine(game, own.seat) && missedTurns(own),
  ];
  const facts = [
    own?.forfeited && "Forfeited",
    game.status === "active" && game.ends_at && `Ends by ${soon(game.ends_at)}`,
    playing && game.you.autoplay === "forced" && "Autoplay on",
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
