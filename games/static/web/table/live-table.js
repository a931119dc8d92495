// A game that has started: joins the feed of moves to everything that shows them.

import { isOver } from "../api/games.js";
import { isMyTurn } from "../api/inbox.js";
import { follow } from "../api/live.js";
import { pause } from "../api/pause.js";
import { cardName } from "../cards/names.js";
import { SUIT_WORDS } from "../cards/words.js";
import { _, ngettext } from "../languages/gettext.js";
import { Planner } from "../plans/planner.js";
import { hintButton } from "../review/hint.js";
import { closeDialogs } from "../ui/dialog.js";
import { fill, h, redraw } from "../ui/dom.js";
import { announce, toast } from "../ui/notices.js";
import { playerName } from "../ui/player.js";
import { titleTable } from "../ui/title.js";
import { arrive } from "./arrival.js";
import { autoplayIsOn } from "./autoplay.js";
import { chat } from "./chat.js";
import { dialogClock } from "./dialog-clock.js";
import { Feed } from "./feed.js";
import { Felt } from "./felt.js";
import { journal } from "./journal.js";
import { before, isMine, isOwnMove } from "./names.js";
import { plainSentence, roundOutcome, sentence } from "./narrate.js";
import { notices } from "./notices.js";
import { resultHold } from "./pace.js";
import { rematchOffer } from "./rematch.js";
import { gameOver, showRoundResult } from "./results.js";
import { lastLook, seenMarker } from "./seen.js";
import { toolbar } from "./toolbar.js";
import { Turn } from "./turn.js";
import { unreadMessages } from "./unread.js";

const DRAWN = _("Play the card that you drew, or pass.");

const isTyping = () =>
  document.activeElement.matches("input:not([readonly]), textarea") &&
  document.activeElement.value !== "";

const names = (game) => game.seats.map((seat) => [seat.username, seat.display_name]);

function turnNotice({ round, you }) {
  if (round.owed)
    return ngettext(
      "Your turn. Play a Two or take {count}.",
      "Your turn. Play a Two or take {count}.",
      round.owed,
    );
  if (round.drawn) return DRAWN;
  const playable = new Set(you.legal_moves.map((move) => move.card).filter(Boolean));
  // Translators: {card} is a card's bare name, and {suit} a "suit as an object".
  return ngettext(
    "Your turn. The top card is the {card}, and the suit to follow is {suit}. You can play {count} card.",
    "Your turn. The top card is the {card}, and the suit to follow is {suit}. You can play {count} cards.",
    playable.size,
    { card: cardName(round.top_card), suit: SUIT_WORDS[round.suit] },
  );
}

class LiveTable {
  #stage = h("div.stage");
  #announced = null;
  #names;

  constructor({ game, entries, seen }, { signal, reload }) {
    this.signal = signal;
    this.seen = seen;
    this.#names = names(game);
    this.mark = game.you ? seenMarker(game.id, seen, signal) : () => {};
    this.lastLook = lastLook(game.id, signal);
    this.feed = new Feed({
      game,
      entries,
      signal,
      startAfresh: reload,
      onShow: (entry) => this.show(entry),
    });
    this.felt = new Felt(game, game.you && ((card) => this.turn.play(card)));
    this.turn = new Turn(this.feed, this.felt);
    this.planner = new Planner(this.feed, () => this.feed.game.round && this.notices.show());
    this.notices = notices(this.feed, this.felt.notices, this.planner);
    this.dialogClock = dialogClock(this.feed, signal);
    this.rematch = rematchOffer();
    this.journal = journal(this.feed);
    this.journal.markSince(this.lastLook.get());
    this.chat = game.you && this.#openChat();
    this.hint = hintButton(this.feed, this.felt);
    this.toolbar = toolbar(this.feed, this.chat, this.planner, this.hint, signal);
    this.#stage.append(this.felt.element);
    this.element = h(
      "div.game.live",
      this.toolbar.element,
      this.#stage,
      h("div.side", this.journal.element, this.chat?.element),
    );
  }

  show(entry) {
    const { game, entries } = this.feed;
    this.#followNames(game, entries);
    this.toolbar.show();
    this.dialogClock.show();
    this.planner.show();
    this.hint.show();
    if (isOver(game)) this.#showEnd(game, entries);
    else this.#showPlay(game, entries, entry);
    // Between two of the server's views the turn is known, though not yet the legal moves.
    const myTurn =
      Boolean(game.you) &&
      (isMyTurn(game) || !(autoplayIsOn(game) || game.you.plan)) &&
      game.round?.turn === game.you.seat &&
      !game.seats[game.you.seat].forfeited;
    titleTable({ id: game.id, myTurn });
    this.mark({ seq: game.version });
    return entry && this.#tell(game, entries, entry);
  }

  /** Points out the entries after the marker, up to `version`, and any round's result among them. */
  welcomeBack(version) {
    const { game, entries } = this.feed;
    if (!game.you || this.seen.seq >= version) return;
    // A first visit that starts at the first deal has missed nothing.
    const fresh = this.seen.seq === 0 && entries.filter((entry) => entry.round).length === 1;
    if (!fresh) this.#markSince(this.seen.seq);
    const result = entries.findLast(
      (entry) => entry.type === "round_end" && entry.seq > this.seen.seq,
    );
    if (result && game.round) this.#showResult(result);
  }

  #markSince(seq) {
    this.lastLook.set(seq);
    this.journal.markSince(seq);
  }

  /** A rename or a deletion makes no entry, and the old name must leave everything on show. */
  #followNames(game, entries) {
    if (JSON.stringify(this.#names) === JSON.stringify(names(game))) return;
    const [old, now] = [this.#names, names(game)].map((each) => each.map(([username]) => username));
    this.#names = names(game);
    for (const entry of entries.filter(({ username }) => username && old.includes(username)))
      entry.username = now[old.indexOf(entry.username)];
    this.journal.rewrite();
    this.chat?.refresh();
    closeDialogs("dialog:has(.round-result, .players)");
  }

  #showPlay(game, entries, entry) {
    this.felt.show(game, entries, entry);
    this.turn.show();
    this.notices.show();
    const last = entries.at(-1);
    const drawn = game.round.drawn && isMyTurn(game);
    redraw(this.felt.ticker, [last.seq, this.#names, drawn], () =>
      h("p", sentence(before(game, entries, last), last), drawn && [" ", h("b.advice", DRAWN)]),
    );
    if (isMyTurn(game) && this.#announced !== game.version) {
      this.#announced = game.version;
      announce(turnNotice(game));
    }
  }

  #showEnd(game, entries) {
    const focused = this.felt.element.contains(document.activeElement);
    closeDialogs("dialog:has(.suit-picker)");
    redraw(this.#stage, game, () => gameOver(game, entries, this.rematch.element));
    this.rematch.show(game);
    if (focused) this.#stage.querySelector("h2").focus();
  }

  #tell(game, entries, entry) {
    if (isOwnMove(game, entry)) this.#markSince(null);
    this.journal.add(entry);
    announce(plainSentence(before(game, entries, entry), entry));
    if (entry.type !== "round_end" || document.hidden) return null;
    return Promise.race([this.#showResult(entry), pause(resultHold(game, entry), this.signal)]);
  }

  /** A dialog would take the keyboard from someone who is typing, so they get a line instead. */
  #showResult(result) {
    const { game, entries } = this.feed;
    if (!isTyping()) return showRoundResult(game, entries, result);
    return toast(roundOutcome(before(game, entries, result), result));
  }

  /** On a narrow screen the chat is below the fold, so a new message also shows on the table. */
  #openChat() {
    const { feed, felt, signal } = this;
    const talk = chat(feed.game.id, {
      signal,
      onMessage(message) {
        if (!unread.add(message, isMine(feed.game, message.seat))) return;
        const words = [playerName(message), " ", h("bdi", message.text)];
        fill(felt.ticker, h("p.said", { "data-number": message.number }, words));
      },
      onWithdrawn(message) {
        unread.remove(message);
        felt.ticker.querySelector(`.said[data-number="${message.number}"]`)?.remove();
      },
    });
    const unread = unreadMessages(talk.element, this.seen.chat, signal, (number, newest) => {
      this.toolbar.showUnread(number);
      if (!number) this.mark({ chat: newest });
    });
    return talk;
  }
}

export async function liveTable(view, { signal, reload, fail }) {
  const { coming, ...start } = await arrive(view);
  if (signal.aborted) return null;
  const table = new LiveTable(start, { signal, reload });
  const { feed } = table;
  table.welcomeBack(view.version);
  table.show();
  feed.add(coming, view);

  document.addEventListener(
    "visibilitychange",
    () => {
      if (document.hidden) return;
      table.welcomeBack(feed.game.version);
      table.show();
    },
    { signal },
  );
  signal.addEventListener("abort", () => titleTable(null));

  const catchUp = () => Promise.all([feed.catchUp(), table.chat?.catchUp()]);
  let ended = isOver(view);
  follow({
    // The stream closes with the game. Chat and an offer of a rematch may still come, by polling.
    stream: () =>
      ended || isOver(feed.game) ? null : `games/${view.id}/stream/?after=${feed.received}`,
    onEvent({ name, data }) {
      ended ||= data.type === "game_end";
      if (name === "message") feed.add([data]);
      else if (name === "reset") reload();
      else if (name === "chat") table.chat?.hear(data);
      // A name, a clock or a message has changed, which makes no entry.
      else catchUp().catch(() => {});
    },
    catchUp,
    onRefused: fail,
    signal,
  });
  return table.element;
}
