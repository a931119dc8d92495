// What stays on the table until it is no longer true: moves made for the player, and absences.

import { _ } from "../languages/gettext.js";
import { h, icon, redraw } from "../ui/dom.js";
import { soon } from "../ui/words.js";
import { autoplayOffer, worthOffering } from "./autoplay.js";
import { forfeitSentence } from "./ending.js";
import { AUTOPLAY, TIMEOUT, spaced, tellMoves } from "./moves.js";
import { isMine, isOwnMove, seatName } from "./names.js";
import { TIMEOUTS_TO_FORFEIT, awayUntil } from "./rules.js";

// By the number of timeouts that are left.
const STAKES = {
  2: _("Two more timeouts without a move forfeit your seat."),
  1: _("One more timeout forfeits your seat."),
};
const STAKES_WHEN_BACK = {
  2: _("Two more timeouts without a move forfeit your seat once you are back."),
  1: _("One more timeout forfeits your seat once you are back."),
};

const notice = (style, picture, ...sentences) =>
  h(`div.notice${style}`, icon(picture), h("p", spaced(sentences)));

/** The moves made in the viewer's seat since they last chose one. */
function madeForMe(game, log) {
  const lastOwn = log.findLastIndex((entry) => isOwnMove(game, entry));
  return log.slice(lastOwn + 1).filter((entry) => entry.by && isMine(game, entry.seat));
}

function excuse(moves) {
  if (moves.every((move) => move.excused)) return _("You were away, so that is excused.");
  return moves.some((move) => move.excused) && _("Turns while you were away are excused.");
}

function timedOut(game, moves) {
  if (!moves.length) return null;
  const seat = game.seats[game.you.seat];
  const { timeouts } = seat;
  const stakes = awayUntil(game, seat) ? STAKES_WHEN_BACK : STAKES;
  return notice(
    timeouts > 0 ? ".warning" : "",
    "clock",
    tellMoves(TIMEOUT, moves),
    excuse(moves),
    timeouts > 0 && h("b", stakes[TIMEOUTS_TO_FORFEIT - timeouts]),
  );
}

function ownNotices(game, log) {
  const forfeit = log.find((entry) => entry.type === "forfeit" && isMine(game, entry.seat));
  if (forfeit)
    return [notice(".warning", "bot", forfeitSentence(game, forfeit), _("A bot plays your cards."))];
  const moves = madeForMe(game, log);
  const [late, forced] = [moves.filter(({ by }) => by === "timeout"), moves.filter((m) => m.auto)];
  // A phone on its side has room for only the first notice, and this one can cost the seat.
  return [
    timedOut(game, late),
    forced.length > 0 && notice("", "bolt", tellMoves(AUTOPLAY, forced)),
  ];
}

/** Of the seat on turn, since that is who everybody waits for. */
function absence(game) {
  const seat = game.seats[game.round.turn];
  if (!seat || !awayUntil(game, seat)) return null;
  const values = { name: seatName(seat), time: soon(seat.away_until) };
  const own = game.ends_at
    ? _("You are away until {time}. Your turns still time out, but with no forfeit.", values)
    : _("You are away until {time}. Your clock stands still until then.", values);
  const other = game.ends_at
    ? _("{name} is away until {time}. Their turns still time out, but with no forfeit.", values)
    : _("{name} is away until {time}. Their clock stands still until then.", values);
  return notice("", "calendar", isMine(game, seat.seat) ? own : other);
}

const closing = ({ ends_at, round }) =>
  ends_at &&
  Date.parse(round.deadline) >= Date.parse(ends_at) &&
  notice(
    ".closing",
    "flag",
    _("The game ends {time}. The server then plays the round out.", { time: soon(ends_at) }),
  );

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
