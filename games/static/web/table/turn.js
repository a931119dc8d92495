// The player's side of a turn: from a click on a card or the stock to one move at the server.

import { move } from "../api/games.js";
import { connection } from "../api/live.js";
import { pause } from "../api/pause.js";
import { suitMark } from "../cards/faces.js";
import { SUIT_ORDER, cardName, suitOf } from "../cards/names.js";
import { SUIT_LABELS, SUIT_WORDS, anotherOfRank, theChip } from "../cards/words.js";
import { _, ngettext, npgettext, pgettext, rich } from "../languages/gettext.js";
import { singleClick } from "../ui/buttons.js";
import { countdown } from "../ui/countdown.js";
import { closeDialogs, dialog } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { explain, toast } from "../ui/notices.js";
import { isYou, who } from "./names.js";
import { isSlow } from "./rules.js";

// After a draw, or a Queen between two, the turn is the player's again, so a double tap or a doubled
// key would be two valid moves. Those carry no click count, hence a short rest for what was pressed.
const REST_MS = 500;
// A move that is answered sooner than this never shows as being sent.
const SLOW_MS = 500;
const OFFLINE = _("There is no connection, so your move was not made. Try again when it is back.");
const UNANSWERED =
  _("The server did not answer. Once it does, the table will show whether your move arrived.");

function pickSuit(card, hand) {
  const left = (suit) => hand.filter((held) => held !== card && suitOf(held) === suit).length;
  return dialog(_("Name the next suit"), (close) =>
    h(
      "div.suit-picker",
      SUIT_ORDER.map((suit) =>
        h(
          "button",
          { type: "button", onclick: singleClick(() => close(suit)) },
          suitMark(suit),
          h("b", SUIT_LABELS[suit]),
          h("small", ngettext("you hold {count} card", "you hold {count} cards", left(suit))),
        ),
      ),
    ),
  );
}

function whyNot({ you, round, seats }, card) {
  if (seats[you.seat].forfeited) return _("You have forfeited, so a bot plays these cards.");
  if (!you.legal_moves.length) return _("It is not your turn yet.");
  if (round.owed)
    return ngettext(
      "Only a Two can be played now. Play one, or take {count} card.",
      "Only a Two can be played now. Play one, or take {count} cards.",
      round.owed,
    );
  if (round.drawn) return _("After a draw you may play only the card that you drew, or pass.");
  // Translators: {card} is a card's bare name, {suit} a "suit as an object", and {another} is like "another Ten".
  return _("The {card} does not fit. Play {suit} or {another}.", {
    card: cardName(card),
    suit: SUIT_WORDS[round.suit],
    another: anotherOfRank(round.top_card),
  });
}

/** `behind` says that the viewer's turn has begun while earlier moves are still being shown. */
function prompt(game, behind) {
  const { you, round } = game;
  if (behind) return h("b", _("Your clock runs"));
  if (round.turn === null) return h("b", _("Round over"));
  if (you?.legal_moves.length) return h("b.yours", _("Your turn"));
  if (isYou(game, round.turn)) return h("b", "…");
  return h("b", _("{name} to play", { name: who(game, round.turn) }));
}

const sending = ({ card }) =>
  h("b", card ? rich(_("Sending {card}…"), { card: theChip(card) }) : _("Sending …"));

const drawOrPass = (game) => game.you?.legal_moves.find(({ action }) => action !== "play");

function buttonLabel(game) {
  const { round, rules } = game;
  const usual = round.stock || rules.reshuffle ? "draw" : "pass";
  if ((drawOrPass(game)?.action ?? usual) === "pass") return pgettext("button: a move", "Pass");
  return round.owed && drawOrPass(game)
    ? npgettext("button: a move", "Take {count}", "Take {count}", round.owed)
    : pgettext("button: a move", "Draw");
}

export class Turn {
  #feed;
  #sending = false;
  #delayed = null;
  #pickingAt = null;
  #resting = false;
  #status = h("p.prompt");
  #button = h("button.button.draw", {
    type: "button",
    onclick: singleClick(() => this.#drawOrPass()),
  });

  constructor(feed, felt) {
    this.#feed = feed;
    this.felt = felt;
    felt.controls.append(this.#status, ...(feed.game.you ? [this.#button] : []));
    // The button does the same for the keyboard. Whoever taps the stock twice does not mean to pass.
    felt.piles.stock.addEventListener(
      "click",
      singleClick(() => feed.game.round?.drawn || this.#drawOrPass()),
    );
    felt.element.addEventListener(
      "keydown",
      (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
    );
  }

  show() {
    const { game } = this.#feed;
    const { round, you } = game;
    const moves = you?.legal_moves ?? [];
    const onTurn = game.seats[round.turn];
    // The Eight was meant for a table that is gone, as after a timeout.
    if (this.#pickingAt !== game.version) closeDialogs("dialog:has(.suit-picker)");
    const behind = !this.#feed.settled && !isSlow(game) && this.#feed.myDeadline;
    const deadline = behind || (!onTurn?.bot && !onTurn?.forfeited && round.deadline);
    redraw(this.#status, [onTurn, deadline, moves.length, this.#delayed], () => [
      this.#delayed ? sending(this.#delayed) : prompt(game, behind),
      deadline && countdown(deadline, game.turn_seconds / 4),
    ]);
    this.#button.textContent = buttonLabel(game);
    this.#button.ariaDisabled = String(!moves.length || this.#resting);
    this.#button.classList.toggle("primary", moves.length === 1);
    this.felt.element.classList.toggle("my-turn", moves.length > 0);
  }

  async play(card) {
    const { game } = this.#feed;
    if (this.#sending) return this.#delayed && toast(_("Your last move is still on its way."));
    if (this.felt.hand.element.ariaDisabled) return;
    const ways = game.you.legal_moves.filter((way) => way.card === card);
    if (!ways.length) return toast(whyNot(game, card));
    // After a last card there is nobody left to follow a suit.
    if (ways.length === 1 || game.you.hand.length === 1)
      return this.#playCard(game, { card });
    this.#pickingAt = game.version;
    const suit = await pickSuit(card, game.you.hand);
    if (suit) await this.#playCard(game, { card, suit });
  }

  async #playCard(game, choice) {
    if (!(await this.#send(game, { action: "play", ...choice }))) return;
    const { element } = this.felt.hand;
    element.ariaDisabled = "true";
    await pause(REST_MS);
    element.ariaDisabled = null;
  }

  async #drawOrPass() {
    const { game } = this.#feed;
    if (this.#sending || this.#resting || !drawOrPass(game)) return;
    this.#resting = true;
    await this.#send(game, drawOrPass(game));
    await pause(REST_MS);
    this.#resting = false;
    if (this.#feed.game.round) this.show();
  }

  /** A move is tried again and again, so one that cannot even set out is refused instead. */
  async #reachable() {
    if (!navigator.onLine) return false;
    if (!connection.lost) return true;
    return this.#feed.catchUp().then(
      () => true,
      (problem) => !problem.passing,
    );
  }

  #showDelay(legalMove) {
    this.#delayed = legalMove;
    if (this.#feed.game.round) this.show();
  }

  /** Gives true if the move was made. */
  async #send(game, legalMove) {
    this.#sending = true;
    this.felt.element.classList.add("sending");
    const slow = setTimeout(() => this.#showDelay(legalMove), SLOW_MS);
    try {
      if (!(await this.#reachable())) return toast(OFFLINE);
      const reply = await move(game, legalMove);
      this.#feed.add(reply.entries, reply.game);
      return true;
    } catch (problem) {
      toast(problem.passing ? UNANSWERED : explain(problem));
      // If this fails too, the stream catches up when it is back.
      await this.#feed.catchUp().catch(() => {});
    } finally {
      clearTimeout(slow);
      this.#showDelay(null);
      this.#sending = false;
      this.felt.element.classList.remove("sending");
    }
  }
}
