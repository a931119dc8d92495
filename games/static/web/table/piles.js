// The middle of the table: the stock, the discards, the suit to follow and the direction of play.

import { cardBack, cardFace, suitMark } from "../cards/faces.js";
import { suitOf } from "../cards/names.js";
import { h, icon, redraw, spoken } from "../ui/dom.js";
import { capital } from "../ui/words.js";

// A card keeps its angle when another lands on it.
const tilt = (card) => ((card.charCodeAt(0) * 7 + card.at(-1).charCodeAt(0) * 5) % 25) - 12;

function discards(round, roundEntries) {
  const under = roundEntries
    .map((entry) => entry.card ?? entry.starter)
    .filter((card) => card && card !== round.top_card);
  return [...under.slice(-3), round.top_card];
}

const drawDiscards = (cards) => [
  spoken("Top card:"),
  cards.map((card) => {
    const top = card === cards.at(-1);
    return h(
      "div",
      { "aria-hidden": !top, vars: { tilt: tilt(card) * (top ? 0.3 : 1.2) } },
      cardFace(card),
    );
  }),
];

const drawStock = (stock) => [
  stock ? cardBack() : h("div.card.gap"),
  h("span.tally", spoken("Cards in the stock: "), stock),
];

const drawSigns = ({ suit, top_card, direction }) => [
  h(
    "p.follow",
    { class: suit !== suitOf(top_card) && "named" },
    spoken("Suit to follow: "),
    suitMark(suit),
    capital(suit),
  ),
  h("p.direction", icon(direction), capital(direction)),
];

export function piles() {
  const [stock, discard, signs] = [h("div.stock"), h("div.discard"), h("div.signs")];
  return {
    element: h("div.middle", h("div.piles", stock, discard), signs),
    stock,
    discard,
    update(round, roundEntries) {
      const cards = discards(round, roundEntries);
      redraw(stock, round.stock, () => drawStock(round.stock));
      redraw(discard, cards, () => drawDiscards(cards));
      redraw(signs, [round.suit, round.top_card, round.direction], () => drawSigns(round));
    },
  };
}
