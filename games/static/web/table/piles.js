// The middle of the table: the stock, the discards, what to play and the direction of play.

import { cardBack, cardFace, suitMark } from "../cards/faces.js";
import { suitOf } from "../cards/names.js";
import { SUIT_LABELS } from "../cards/words.js";
import { _, ngettext } from "../languages/gettext.js";
import { h, icon, redraw, spoken } from "../ui/dom.js";
import { glance } from "./figures.js";

const DIRECTIONS = { clockwise: _("Clockwise"), counterclockwise: _("Counterclockwise") };

// A card keeps its angle when another lands on it.
const tilt = (card) => ((card.charCodeAt(0) * 7 + card.at(-1).charCodeAt(0) * 5) % 25) - 12;

function discards(round, roundEntries) {
  const played = (entries) => entries.map((entry) => entry.card ?? entry.starter).filter(Boolean);
  // A reshuffle leaves only the card that was then on top.
  const cut = roundEntries.findLastIndex((entry) => entry.reshuffled) + 1;
  const pile = [...played(roundEntries.slice(0, cut)).slice(-1), ...played(roundEntries.slice(cut))];
  return [...pile.filter((card) => card !== round.top_card).slice(-3), round.top_card];
}

const drawDiscards = (cards) => [
  spoken(_("Top card:")),
  cards.map((card) => {
    const top = card === cards.at(-1);
    return h(
      "div",
      { "aria-hidden": !top, vars: { tilt: tilt(card) * (top ? 0.3 : 1.2) } },
      cardFace(card),
    );
  }),
];

const drawStock = (stock, refills, reshuffled) => [
  stock ? cardBack() : h("div.card.gap", refills && icon("clockwise")),
  // Translators: A tiny label on the stock, which has just been made of the discards.
  reshuffled && h("span.reshuffled", _("Reshuffled")),
  h("span.tally", glance(stock, _("Cards in the stock: {number}", { number: stock }))),
];

const drawSigns = ({ suit, top_card, direction, owed }) => [
  owed > 0
    ? h("p.follow.owed", ngettext("Play a Two or take {count}", "Play a Two or take {count}", owed))
    : h(
        "p.follow",
        { class: suit !== suitOf(top_card) && "named" },
        spoken([_("Suit to follow:"), " "]),
        suitMark(suit),
        SUIT_LABELS[suit],
      ),
  h("p.direction", icon(direction), h("span", DIRECTIONS[direction])),
];

export function piles() {
  const [stock, discard, signs] = [h("div.stock"), h("div.discard"), h("div.signs")];
  return {
    element: h("div.middle", h("div.piles", stock, discard), signs),
    stock,
    discard,
    update({ round, rules, seats }, roundEntries) {
      const cards = discards(round, roundEntries);
      // For about once round the table, so that everyone finds it on their turn.
      const reshuffled = roundEntries.slice(-seats.length - 2).some((entry) => entry.reshuffled);
      const state = [round.stock, rules.reshuffle, reshuffled];
      redraw(stock, state, () => drawStock(...state));
      redraw(discard, cards, () => drawDiscards(cards));
      const told = [round.suit, round.top_card, round.direction, round.owed];
      redraw(signs, told, () => drawSigns(round));
    },
  };
}
