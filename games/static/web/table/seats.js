// The players round the table.

import { cardBack, cardChip } from "../cards/faces.js";
import { sorted } from "../cards/names.js";
import { theChip } from "../cards/words.js";
import { _, ngettext, npgettext, pgettext, rich } from "../languages/gettext.js";
import { lowestWins } from "../rules/options.js";
import { h, icon, spoken } from "../ui/dom.js";
import { autoplayIsOn } from "./autoplay.js";
import { avatar } from "./avatar.js";
import { glance, shortScore } from "./figures.js";
import { isMine, seatLabel } from "./names.js";
import { awayUntil, levelTag } from "./rules.js";

// Clockwise from the near seat, by the number of opponents.
const PLACES = [
  [],
  ["top"],
  ["top-left", "top-right"],
  ["left", "top", "right"],
  ["left", "top-left", "top-right", "right"],
  ["left", "top-left", "top", "top-right", "right"],
  ["left.low", "left", "top-left", "top-right", "right", "right.low"],
  ["left.low", "left", "top-left", "top", "top-right", "right", "right.low"],
];
const BACKS = 9;

export function placeOf(seat, near, players) {
  return PLACES[players - 1][((seat - near + players) % players) - 1] ?? "near";
}

/** The last thing that a seat did or suffered in `entries`, in a word or two. */
function lastAct(seat, entries) {
  for (const entry of entries.toReversed()) {
    const own = entry.seat === seat && entry.type;
    if (own === "play")
      // Translators: Under a player's name, with room for about 12 letters. Their gender is unknown.
      return rich(pgettext("a seat’s last move", "played {card}"), { card: theChip(entry.card) });
    if (entry.penalty?.seat === seat)
      return npgettext("a seat’s last move", "took {count}", "took {count}", entry.penalty.count);
    if (entry.skipped === seat) return pgettext("a seat’s last move", "skipped");
    if (own === "draw")
      return npgettext("a seat’s last move", "drew {count}", "drew {count}", entry.count);
    if (own === "pass") return pgettext("a seat’s last move", "passed");
  }
  return null;
}

function heldCards({ hand, card_count }) {
  if (hand) return h("div.shown", sorted(hand).map((card) => cardChip(card)));
  const backs = Math.min(card_count, BACKS);
  return h(
    "div.backs",
    Array.from({ length: backs }, (_, index) =>
      cardBack({ vars: { offset: index - (backs - 1) / 2 } }),
    ),
    h(
      "span.tally",
      { class: card_count === 1 && "last" },
      glance(card_count, ngettext("{count} card", "{count} cards", card_count)),
    ),
  );
}

/** The seats with the best score of those still playing. None while they are all level. */
export function leaders({ rules, seats }) {
  const playing = seats.filter((seat) => !seat.forfeited);
  const best = (lowestWins(rules) ? Math.min : Math.max)(...playing.map((seat) => seat.score));
  const ahead = playing.filter((seat) => seat.score === best).map(({ seat }) => seat);
  return ahead.length < playing.length ? ahead : [];
}

const leadMark = () =>
  h("span.lead", { title: _("In the lead") }, icon("star"), spoken([_("In the lead:"), " "]));

function seatNote(game, seat) {
  if (seat.forfeited) return pgettext("a seat’s state", "forfeited");
  return awayUntil(game, seat) ? pgettext("a seat’s state", "away") : levelTag(seat.bot);
}

export function plate(game, seat) {
  const onTurn = game.round?.turn === seat.seat;
  const note = seatNote(game, seat);
  const automatic =
    game.status === "active" && isMine(game, seat.seat) && !seat.forfeited && autoplayIsOn(game);
  return h(
    "div.plate",
    { class: onTurn && "on-turn" },
    avatar(seat),
    h(
      "div.plate-text",
      seatLabel(seat),
      h(
        "span.score",
        leaders(game).includes(seat.seat) && leadMark(),
        shortScore(seat.score),
        note && h("span.note", { class: !seat.bot && "out" }, note),
      ),
    ),
    automatic && h("span.automatic", icon("bolt"), _("Autoplay")),
    onTurn && spoken(pgettext("a seat’s state", "to play")),
  );
}

export function opponent(game, seat, roundEntries) {
  const act = lastAct(seat.seat, roundEntries);
  return [plate(game, seat), game.round && heldCards(seat), h("p.act", act && h("span", act))];
}
