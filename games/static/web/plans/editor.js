// @ts-check
// The dialog in which a hand is put in order. Nothing counts until it is saved.

import { cardFace } from "../cards/faces.js";
import { SUIT_ORDER, cardName, rankOf } from "../cards/names.js";
import { SUIT_LABELS } from "../cards/words.js";
import { _, ngettext, pgettext } from "../languages/gettext.js";
import { action } from "../ui/buttons.js";
import { dialog } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { checkbox, select } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { prefer, preference } from "../ui/preferences.js";
import { outlook } from "./outlook.js";
import { endPlan, savePlan } from "./saving.js";
import { onSaving } from "./words.js";

/** @typedef {Schemas["Plan"]} Plan */
/** @typedef {Schemas["Card"]} Card */
/** @typedef {import("./saving.js").Feed} Feed */

const HOW = _(
  "This round the server plays the first of these that fits. It waits for you when a card outside the plan fits too. Tap a card to move it.",
);
const SUITS = [["", _("My longest suit")], ...SUIT_ORDER.map((suit) => [suit, SUIT_LABELS[suit]])];

/** @type {(cards: number) => string} */
function stopLabel(cards) {
  if (cards === 0) return _("Play on");
  if (cards === 1) return _("Wait for me at 1 card");
  return ngettext(
    "Wait for me at {count} card or fewer",
    "Wait for me at {count} cards or fewer",
    cards,
  );
}

export class Editor {
  #feed;
  #plan;
  /** @type {Card} */
  #picked;
  #close = () => {};
  #sending = false;
  #cards = h("div.plan-cards", { role: "radiogroup", "aria-label": _("Your cards, in order") });
  #tools = h("div.plan-tools");
  #suit = h("div");
  #outlook = h("p.plan-outlook", { role: "status" });

  /**
   * @param {Feed} feed
   * @param {Plan} plan
   */
  constructor(feed, plan) {
    this.#feed = feed;
    this.#plan = structuredClone(plan);
    this.#picked = this.#order[0];
  }

  /** Resolves when the dialog closes. */
  async open() {
    if (this.#outdated) return toast(_("The game has just moved on. Open the plan again."));
    return dialog(_("Your plan"), (/** @type {() => void} */ close) => {
      this.#close = close;
      this.show();
      return h(
        "div.stack.plan-editor",
        h("p.hint", HOW),
        ...[this.#cards, this.#tools, this.#suit, this.#stopField(), this.#outlook],
        this.#buttons(),
        this.#offerSwitch(),
      );
    });
  }

  /** Follows the table, which goes on behind the dialog. */
  show() {
    const { game, settled } = this.#feed;
    const plan = this.#plan;
    if (!game.you || this.#outdated) {
      this.#close();
      // A plan that is on its way may be just what has ended the round.
      if (!this.#sending) toast(_("Your part in that round is over, so nothing was saved."));
      return;
    }
    const { hand } = game.you;
    plan.cards = plan.cards.filter((card) => hand.includes(card));
    if (!hand.includes(this.#picked)) this.#picked = this.#order[0];
    const at = plan.cards.indexOf(this.#picked);
    redraw(this.#cards, [this.#order, plan.cards, this.#picked], () =>
      this.#order.map((card) => this.#card(card)),
    );
    redraw(this.#tools, [at, plan.cards.length], () => this.#toolButtons(at));
    redraw(this.#suit, [this.#picked, at < 0], () => at >= 0 && this.#suitField(this.#picked));
    const next = outlook(game, plan);
    redraw(this.#outlook, [settled, next], () => (settled ? onSaving(next) : _("The game has moved on…")));
  }

  get #outdated() {
    const { round, you, seats } = this.#feed.game;
    return !you || round?.number !== this.#plan.round || seats[you.seat].forfeited;
  }

  /** The plan's cards, and then those that are left out. */
  get #order() {
    const { cards } = this.#plan;
    return [...cards, ...(this.#feed.game.you?.hand ?? []).filter((card) => !cards.includes(card))];
  }

  /** @param {Card} card */
  #card(card) {
    const place = this.#plan.cards.indexOf(card) + 1;
    const pick = () => {
      this.#picked = card;
      this.show();
    };
    return h(
      `label.plan-card${place ? "" : ".out"}`,
      h("input", {
        ...{ type: "radio", name: "plan-card", checked: card === this.#picked, onchange: pick },
        "data-key": card,
        "aria-label": place
          ? _("{card}, place {place}", { card: cardName(card), place })
          : _("{card}, left out", { card: cardName(card) }),
      }),
      cardFace(card),
      // Translators: Under a card that is left out of the plan. Four letters at most.
      h("small", { "aria-hidden": true }, place || pgettext("a card", "out")),
    );
  }

  /** @param {number} at The picked card's place in the plan, or -1. */
  #toolButtons(at) {
    const last = this.#plan.cards.length - 1;
    /** @type {(key: string, label: string, to: number, possible: boolean) => Element} */
    const tool = (key, label, to, possible) =>
      h(
        "button.button.small",
        {
          ...{ type: "button", "data-key": key, "aria-disabled": String(!possible) },
          onclick: () => possible && this.#move(to),
        },
        label,
      );
    return [
      tool("first", pgettext("button: move a card in a plan", "First"), 0, at !== 0),
      tool("earlier", pgettext("button: move a card in a plan", "Earlier"), at - 1, at > 0),
      tool("later", pgettext("button: move a card in a plan", "Later"), at + 1, at >= 0 && at < last),
      at < 0
        ? tool("out", pgettext("button: move a card in a plan", "Put in"), last + 1, true)
        : tool("out", pgettext("button: move a card in a plan", "Leave out"), -1, true),
    ];
  }

  /** @param {number} to The picked card's new place, or -1 to leave it out. */
  #move(to) {
    const cards = this.#plan.cards.filter((card) => card !== this.#picked);
    if (to >= 0) cards.splice(to, 0, this.#picked);
    this.#plan.cards = cards;
    this.show();
  }

  /** @param {Card} card */
  #suitField(card) {
    if (rankOf(card) !== "8") return null;
    const { suits } = this.#plan;
    // Translators: A choice of suits follows.
    const field = select(_("If it may, this Eight names"), "suit", SUITS, suits[card] ?? "", "");
    return this.#onChange(field, ({ value }) => {
      if (value) suits[card] = /** @type {Schemas["Suit"]} */ (value);
      else delete suits[card];
    });
  }

  #stopField() {
    const { stop_at } = this.#plan;
    const options = [...new Set([0, 1, 2, 3, stop_at])].map((cards) => [cards, stopLabel(cards)]);
    const field = select(_("When a rival is low on cards"), "stop_at", options, stop_at, "");
    return this.#onChange(field, ({ value }) => (this.#plan.stop_at = Number(value)));
  }

  #offerSwitch() {
    const offered = preference("plan-offer") !== "declined";
    const field = checkbox(_("Offer a plan after my moves"), "offer", offered, "");
    return this.#onChange(field, ({ checked }) => prefer("plan-offer", checked ? "" : "declined"));
  }

  /** @type {(field: Element, take: (control: HTMLInputElement) => void) => Element} */
  #onChange(field, take) {
    field.addEventListener("change", ({ target }) => {
      take(/** @type {HTMLInputElement} */ (target));
      this.show();
    });
    return field;
  }

  #buttons() {
    /** @type {(work: () => Promise<void>) => () => Promise<void>} */
    const closing = (work) => async () => {
      this.#sending = true;
      await work().finally(() => (this.#sending = false));
      this.#close();
    };
    const save = closing(() => savePlan(this.#feed, this.#plan));
    const end = closing(() => endPlan(this.#feed));
    return h(
      "div.row",
      action(".primary", _("Save the plan"), save),
      this.#feed.game.you?.plan && action("", _("End the plan"), end),
    );
  }
}
