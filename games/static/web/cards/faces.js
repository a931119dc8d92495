// Draws cards, 200 by 280, from the shapes in the page's artwork.

import { h, spoken, svg } from "../ui/dom.js";
import { cardName, cornerOf, rankOf, suitOf } from "./names.js";

const [LEFT, MIDDLE, RIGHT] = [67, 100, 133];
const pairs = (...rows) =>
  rows.flatMap((y) => [
    [LEFT, y],
    [RIGHT, y],
  ]);
const singles = (...rows) => rows.map((y) => [MIDDLE, y]);

const PIPS = {
  2: singles(58, 222),
  3: singles(58, 140, 222),
  4: pairs(58, 222),
  5: [...pairs(58, 222), ...singles(140)],
  6: pairs(58, 140, 222),
  7: [...pairs(58, 140, 222), ...singles(99)],
  8: [...pairs(58, 140, 222), ...singles(99, 181)],
  9: [...pairs(58, 113, 167, 222), ...singles(140)],
  10: [...pairs(58, 113, 167, 222), ...singles(85, 195)],
};

const pip = (suit, x, y, size) =>
  svg("use", {
    href: `#${suit}`,
    transform: `translate(${x} ${y}) rotate(${y > 140 ? 180 : 0}) scale(${size / 100})`,
  });

const bothWays = (draw) => [draw(), svg("g", { transform: "rotate(180 100 140)" }, draw())];

function corner(rank, suit) {
  const narrow = rank.length > 1 && { textLength: 39, lengthAdjust: "spacingAndGlyphs" };
  return [svg("text", { x: 24, y: 47, ...narrow }, rank), pip(suit, 24, 72, 31)];
}

function middle(rank, suit) {
  if (rank in PIPS) return PIPS[rank].map(([x, y]) => pip(suit, x, y, Number(rank) > 8 ? 37 : 42));
  if (rank === "A")
    return [svg("circle.halo", { cx: 100, cy: 140, r: 62 }), pip(suit, 100, 138, 88)];
  const frame = { x: 44, y: 28, width: 112, height: 224, rx: 3 };
  return [
    svg("rect.backdrop", frame),
    bothWays(() => [svg("use.figure", { href: `#court-${rank}` }), pip(suit, 60, 46, 21)]),
    svg("rect.frame", frame),
  ];
}

export function cardFace(card) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  return svg(
    `svg.card.${suit}`,
    { viewBox: "0 0 200 280", role: "img", "aria-label": cardName(card) },
    svg("rect.paper", { x: 0.5, y: 0.5, width: 199, height: 279, rx: 14 }),
    middle(rank, suit),
    bothWays(() => corner(cornerOf(card), suit)),
  );
}

export const cardBack = (attributes) =>
  svg(
    "svg.card",
    { viewBox: "0 0 200 280", "aria-hidden": true, ...attributes },
    svg("use", { href: "#back" }),
  );

export const suitMark = (suit) =>
  svg(
    `svg.suit.${suit}`,
    { viewBox: "-50 -50 100 100", "aria-hidden": true },
    svg("use", { href: `#${suit}` }),
  );

/** A card small enough for a line of text. `name` is what screen readers say. */
export const cardChip = (card, name = cardName(card)) =>
  h(
    `span.chip.${suitOf(card)}`,
    h("span", { "aria-hidden": true }, cornerOf(card)),
    suitMark(suitOf(card)),
    spoken(name),
  );

/** Cards spread for show. */
export const fan = (cards) =>
  h(
    "div.fan",
    { "aria-hidden": true },
    cards.map((card, index) =>
      h("div", { vars: { offset: index - (cards.length - 1) / 2 } }, cardFace(card)),
    ),
  );
