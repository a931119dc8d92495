// What stays on the table until it is no longer true: moves made for the player, and absences.

import { h, icon, redraw } from "../ui/dom.js";
import { soon } from "../ui/words.js";
import { autoplayOffer, worthOffering } from "./autoplay.js";
import { forfeitSentence } from "./ending.js";
import { isMine, isOwnMove, seatName } from "./names.js";
import { deeds } from "./narrate.js";
import { TIMEOUTS_TO_FORFEIT, awayUntil } from "./rules.js";

// By the number of timeouts that are left.
const STAKES = {
  2: "Two more timeouts without a move forfeit your seat",
  1: "One more timeout forfeits your seat",
};

const notice = (style, picture, ...words) => h(`div.notice${style}`, icon(picture), h("p", words));

/** The moves made in the viewer's seat since they last chose one. */
function madeForMe(game, log) {
  const lastOwn = log.findLastIndex((entry) => isOwnMove(game, entry));
  return log.slice(lastOwn + 1).filter((entry) => entry.by && isMine(game, entry.seat));
}

function excuse(moves) {
  if (moves.every((move) => move.excused)) return "You were away, so that is excused. ";
  return moves.some((move) => move.excused) && "Turns while you were away are excused. ";
}

function timedOut(game, moves) {
  if (!moves.length) return null;
  const seat = game.seats[game.you.seat];
  const { timeouts } = seat;
  const when = awayUntil(game, seat) ? " once you are back" : "";
  return notice(
    timeouts > 0 ? ".warning" : "",
    "clock",
    "Your time ran out, so the server ",
    deeds(moves),
    ". ",
    excuse(moves),
    timeouts > 0 && h("b", `${STAKES[TIMEOUTS_TO_FORFEIT - timeouts]}${when}.`),
  );
}

function ownNotices(game, log) {
  const forfeit = log.find((entry) => entry.type === "forfeit" && isMine(game, entry.seat));
  if (forfeit)
    return [notice(".warning", "bot", forfeitSentence(game, forfeit), " A bot plays your cards.")];
  const moves = madeForMe(game, log);
  const [late, forced] = [moves.filter(({ by }) => by === "timeout"), moves.filter((m) => m.auto)];
  // A phone on its side has room for only the first notice, and this one can cost the seat.
  return [
    timedOut(game, late),
    forced.length > 0 && notice("", "bolt", "Autoplay ", deeds(forced), "."),
  ];
}

/** Of the seat on turn, since that is who everybody waits for. */
function absence(game) {
  const seat = game.seats[game.round.turn];
  if (!seat || !awayUntil(game, seat)) return null;
  const mine = isMine(game, seat.seat);
  const [subject, their] = mine ? ["You are", "Your"] : [`${seatName(seat)} is`, "Their"];
  const effect = game.ends_at
    ? "turns still time out, but with no forfeit"
    : "clock stands still until then";
  return notice(
    "",
    "calendar",
    `${subject} away until ${soon(seat.away_until)}. ${their} ${effect}.`,
  );
}

const closing = ({ ends_at, round }) =>
  ends_at &&
  Date.parse(round.deadline) >= Date.parse(ends_at) &&
  notice(".closing", "flag", `The game ends ${soon(ends_at)}. The server then plays the round out.`);

export function notices(feed, element, planner) {
  function show() {
    const { game, entries } = feed;
    // The tables between the server's views have no clock and no count of timeouts.
    if (!feed.settled) return;
    const playing = game.you && !game.seats[game.you.seat].forfeited;
    const plan = playing && planner.notice(madeForMe(game, entries).filter((m) => m.planned));
    const due = [
      ...(game.you ? ownNotices(game, entries) : []),
      plan,
      absence(game) || closing(game),
    ].filter(Boolean);
    // A small phone has room for two.
    if (due.length < 2 && playing && !plan && worthOffering(game)) due.push(autoplayOffer(feed, show));
    redraw(element, [due.map((each) => each.textContent)], () => due);
    // On a low screen they scroll, which takes the keyboard too.
    element.tabIndex = due.length > 1 ? 0 : -1;
  }
  return { show };
}
