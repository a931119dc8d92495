// One game in a list.

import { isOver } from "../api/games.js";
import { isMyTurn } from "../api/inbox.js";
import { cardFace } from "../cards/faces.js";
import { isMine, seatName } from "../table/names.js";
import { summary } from "../table/rules.js";
import { countdown } from "../ui/countdown.js";
import { h } from "../ui/dom.js";
import { count, day, list, ordinal } from "../ui/words.js";

function company(game, own) {
  const others = game.seats.filter((seat) => seat.state !== "open" && seat !== own);
  const bots = others.filter((seat) => seat.bot).length;
  const names = [
    ...others.filter((seat) => !seat.bot).map(seatName),
    ...(bots ? [count(bots, "bot")] : []),
  ];
  return names.length ? `With ${list(names)}` : "Your table";
}

function picture(game, own) {
  if (game.round) return cardFace(game.round.top_card);
  const taken = game.seats.filter((seat) => seat.state === "taken").length;
  const text = isOver(game)
    ? own?.rank
      ? ordinal(own.rank)
      : "–"
    : `${taken}/${game.seats.length}`;
  return h("span.badge", { class: own?.rank === 1 && "won" }, text);
}

function standing(game, own) {
  const { round, seats, status, winner } = game;
  const score = own ? ` · ${count(own.score, "pt")}` : "";
  if (status === "waiting")
    return `${count(seats.filter((seat) => seat.state !== "taken").length, "seat")} to fill`;
  if (status === "aborted") return `Called off · ${day(game.finished_at ?? game.updated_at)}`;
  if (status === "finished") {
    const outcome =
      winner === null ? "Tied" : `${isMine(game, winner) ? "You" : seatName(seats[winner])} won`;
    // Beside another's name, a bare score would read as theirs.
    const whose =
      own && own.seat !== winner ? ` for ${isMine(game, own.seat) ? "you" : seatName(own)}` : "";
    return `${outcome}${score}${whose} · ${day(game.finished_at)}`;
  }
  const turn = own?.forfeited
    ? " · forfeited"
    : isMyTurn(game)
      ? ""
      : ` · ${seatName(seats[round.turn])} to play`;
  return `Round ${round.number}${score}${turn}`;
}

/** Told from the seat of `username`, if they have one. `buttons` go at the end of the row. */
export function gameRow(game, username, ...buttons) {
  const own = game.seats.find((seat) => seat.username === username);
  return h(
    "li.game-row",
    h("div.picture", { "aria-hidden": !own?.rank }, picture(game, own)),
    h(
      "div.about",
      h("a", { href: `#/games/${game.id}`, "data-key": game.id }, company(game, own)),
      h("p", standing(game, own)),
      h("p.hint", summary(game)),
    ),
    (isMyTurn(game) || buttons.length > 0) &&
      h(
        "div.row",
        isMyTurn(game) && countdown(game.round.deadline, game.turn_seconds / 4),
        buttons,
      ),
  );
}
