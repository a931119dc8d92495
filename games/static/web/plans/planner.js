// @ts-check
// The plan's line on the table: an order to accept, or the plan, what it did and why it waits.

import { _, pgettext, rich } from "../languages/gettext.js";
import { PLAN, spaced, tellMoves } from "../table/moves.js";
import { isSlow } from "../table/rules.js";
import { action } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { preference } from "../ui/preferences.js";
import { Editor } from "./editor.js";
import { outlook } from "./outlook.js";
import { newCards, offeredPlan, savePlan } from "./saving.js";
import { chips, whyItWaits } from "./words.js";

/** @typedef {Schemas["Game"]} Game */
/** @typedef {Schemas["Plan"]} Plan */
/** @typedef {import("./saving.js").Feed} Feed */
/** @typedef {import("../table/moves.js").Move & { round: number }} Move */

/**
 * Whether to offer an order unasked: once the player has moved, while a slow table waits for a rival.
 * @type {(feed: Feed) => boolean}
 */
function worthOffering({ game, entries }) {
  const { round, you, seats } = game;
  if (!round || !you || !isSlow(game) || preference("plan-offer") === "declined") return false;
  const { seat, bot, forfeited } = seats[round.turn];
  if (seat === you.seat || bot || forfeited) return false;
  if (!entries.some((entry) => entry.seat === you.seat && entry.by === "player" && !entry.auto))
    return false;
  return !you.plan || newCards(game, you.plan).length > 0;
}

/** @type {(game: Game, moves: Move[]) => unknown[] | null} */
function report(game, moves) {
  if (!moves.length) return null;
  const ended = !game.you?.plan && moves.every(({ round }) => round !== game.round?.number);
  // Translators: "It" is the plan.
  return spaced([tellMoves(PLAN, moves), ended && _("It ended with its round.")]);
}

/** @type {(game: Game, plan: Plan) => unknown[]} */
function standing(game, plan) {
  const next = rich(_("Your plan is set: {cards}"), { cards: chips(plan.cards) });
  const forcedOnly = [_("Your plan makes only the moves that leave no choice.")];
  return whyItWaits(outlook(game, plan)) ?? (plan.cards.length ? next : forcedOnly);
}

export class Planner {
  #feed;
  #onChange;
  /** The hand that `#offer` was asked for. */
  #askedFor = "";
  /** @type {Plan | null} */
  #offer = null;
  /** @type {Editor | null} */
  #editor = null;

  /**
   * @param {Feed} feed
   * @param {() => void} onChange Runs when `notice` has something new to give.
   */
  constructor(feed, onChange) {
    this.#feed = feed;
    this.#onChange = onChange;
  }

  /** Opens the editor on `plan`, or else on the player's own, or else on the offered order. */
  async edit(/** @type {Plan | null} */ plan = null) {
    const { game } = this.#feed;
    this.#editor = new Editor(this.#feed, plan ?? game.you?.plan ?? (await offeredPlan(game)));
    this.#editor.open().then(() => {
      this.#editor = null;
      this.#onChange();
    });
  }

  show() {
    this.#editor?.show();
  }

  /**
   * Null if there is nothing to say.
   * @param {Move[]} moves What plans have done since the player last moved by hand.
   */
  notice(moves) {
    const { game } = this.#feed;
    const [plan, offer] = [game.you?.plan, this.#offered(game)];
    if (!plan && !offer && !moves.length) return null;
    const lead = plan
      ? _("You have new cards. Plan this order? {cards}")
      : _("Let the server play these in order? {cards}");
    const now = offer ? rich(lead, { cards: chips(offer.cards) }) : plan && standing(game, plan);
    const accept = () => offer && savePlan(this.#feed, offer);
    const change = () => this.edit(offer);
    return h(
      "div.notice.plan",
      h("p", spaced([report(game, moves), now])),
      now &&
        h(
          "div.plan-buttons",
          offer && action(".small.primary", pgettext("button: accept the offered plan", "Plan it"), accept, { "data-key": "plan" }),
          action(".small", pgettext("button: change the plan", "Change"), change, {
            "aria-label": _("Change the plan"),
            "data-key": offer ? "change-offer" : "plan",
          }),
        ),
    );
  }

  /** The order to offer now, which is asked for once for each hand. */
  #offered(/** @type {Game} */ game) {
    if (!worthOffering(this.#feed)) return null;
    const { suits, stop_at } = game.you?.plan ?? {};
    const hand = JSON.stringify([game.round?.number, game.you?.hand, suits, stop_at]);
    if (hand !== this.#askedFor) this.#ask(game, hand);
    return this.#offer;
  }

  /** @type {(game: Game, hand: string) => Promise<void>} */
  async #ask(game, hand) {
    [this.#askedFor, this.#offer] = [hand, null];
    // With no offer the table goes on as it is, and the menu's Plan tells of the trouble.
    const offer = await offeredPlan(game).catch(() => null);
    if (hand !== this.#askedFor) return;
    this.#offer = offer;
    this.#onChange();
  }
}
