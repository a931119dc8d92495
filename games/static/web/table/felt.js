// The table itself, for a live game and for a replay.

import { pgettext } from "../languages/gettext.js";
import { h, redraw } from "../ui/dom.js";
import { flyBacks, flyIn } from "./flight.js";
import { hand } from "./hand.js";
import { animated } from "./pace.js";
import { piles } from "./piles.js";
import { leaders, opponent, placeOf, plate } from "./seats.js";

const thisRound = (entries) =>
  entries.slice(
    Math.max(
      0,
      entries.findLastIndex((entry) => entry.type === "deal"),
    ),
  );

function playableCards({ you }) {
  return you?.legal_moves.length
    ? new Set(you.legal_moves.map((move) => move.card).filter(Boolean))
    : null;
}

/** The cards that a seat has drawn or been made to take, until it next moves. */
function justTaken(seat, roundEntries) {
  const last = roundEntries.findLast(
    (entry) => (entry.by && entry.seat === seat) || entry.penalty?.seat === seat,
  );
  return (last?.penalty?.seat === seat ? last.penalty : last)?.cards ?? [];
}

export class Felt {
  piles = piles();
  /** The line under the piles. */
  ticker = h("div.ticker");
  /** Above that line, for what stays until it is no longer true. */
  notices = h("div.table-notices", { role: "status" });
  /** Beside the near player's name. */
  controls = h("div.controls");
  #plate = h("div.own");
  #near;
  #seats;

  /** The viewer's seat, or seat 0 for an onlooker, is the near one. Without `onPick`, cards are only shown. */
  constructor(game, onPick) {
    const players = game.seats.length;
    this.#near = game.you?.seat ?? 0;
    this.hand = hand(onPick);
    this.#seats = game.seats.map(({ seat }) =>
      h(`div.seat.${placeOf(seat, this.#near, players)}`, { "data-seat": seat }),
    );
    const clockwise = [...this.#seats.slice(this.#near + 1), ...this.#seats.slice(0, this.#near)];
    this.ring = h("div.ring", clockwise, this.piles.element);
    this.element = h(
      "section.felt",
      { "aria-label": pgettext("the card table", "Table"), "data-players": players, class: players > 6 && "crowded" },
      this.ring,
      this.notices,
      this.ticker,
      h(
        "div.near-side",
        this.#seats[this.#near],
        this.hand.element,
        h("div.bar", this.#plate, this.controls),
      ),
    );
  }

  /** `entries` is the log up to this table. With `entry`, its cards are seen to move. */
  show(game, entries, entry) {
    const moving = entry && animated();
    const origin = moving && entry.type === "play" && this.#whereIs(entry);
    const roundEntries = thisRound(entries);
    const near = game.seats[this.#near];
    const cards = near.hand ?? game.you?.hand;
    const ahead = leaders(game);
    for (const seat of game.seats) {
      const data = [seat, game.round?.turn === seat.seat, roundEntries.at(-1)?.seq, ahead];
      redraw(this.#seats[seat.seat], data, () =>
        seat === near && cards ? [] : opponent(game, seat, roundEntries),
      );
    }
    const own = [near, game.round?.turn, game.you?.autoplay, ahead];
    redraw(this.#plate, own, () => cards && plate(game, near));
    this.hand.element.hidden = !cards;
    this.hand.update(cards ?? [], playableCards(game), justTaken(this.#near, roundEntries));
    this.piles.element.hidden = !game.round;
    if (game.round) this.piles.update(game, roundEntries);
    if (moving && game.round) this.#animate(entry, origin, cards);
  }

  #whereIs({ seat, card }) {
    return (this.hand.find(card) ?? this.#seats[seat]).getBoundingClientRect();
  }

  #animate(entry, origin, cards) {
    const scale = entry.seat === this.#near ? 1 : 0.45;
    if (origin) flyIn(this.piles.discard.lastElementChild.firstChild, origin, { scale });
    if (entry.type === "deal") this.#take({ seat: this.#near, count: cards?.length ?? 0, cards });
    if (entry.type === "draw") this.#take(entry);
    if (entry.penalty) this.#take(entry.penalty);
  }

  #take({ seat, count, cards }) {
    if (seat !== this.#near || !cards)
      return flyBacks(this.element, this.piles.stock, this.#seats[seat], count);
    const stock = this.piles.stock.getBoundingClientRect();
    cards.forEach((card, index) =>
      flyIn(this.hand.find(card)?.firstChild, stock, { delay: index * 70 }),
    );
  }
}
