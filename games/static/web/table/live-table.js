// A game that has started: joins the feed of moves to everything that shows them.

import { isOver } from "../api/games.js";
import { isMyTurn } from "../api/inbox.js";
import { follow } from "../api/live.js";
import { pause } from "../api/pause.js";
import { cardName } from "../cards/names.js";
import { fill, h, redraw } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { titleTable } from "../ui/title.js";
import { count } from "../ui/words.js";
import { arrive } from "./arrival.js";
import { chat } from "./chat.js";
import { Feed } from "./feed.js";
import { Felt } from "./felt.js";
import { journal } from "./journal.js";
import { plainSentence, sentence } from "./narrate.js";
import { resultHold } from "./pace.js";
import { gameOver, showRoundResult } from "./results.js";
import { seenMarker } from "./seen.js";
import { toolbar } from "./toolbar.js";
import { Turn } from "./turn.js";

function turnNotice({ round, you }) {
  const playable = new Set(you.legal_moves.map((move) => move.card).filter(Boolean));
  return (
    `Your turn. The top card is the ${cardName(round.top_card)}, and the suit to follow is ${round.suit}. ` +
    `You can play ${count(playable.size, "card")}.`
  );
}

class LiveTable {
  #stage = h("div.stage");
  #announced = null;
  #lastMessage = 0;

  constructor({ game, entries, seen }, { signal, reload }) {
    this.signal = signal;
    this.seen = seen;
    this.mark = game.you ? seenMarker(game.id, seen, signal) : () => {};
    this.feed = new Feed({
      game,
      entries,
      signal,
      startAfresh: reload,
      onShow: (entry) => this.show(entry),
    });
    this.felt = new Felt(game, game.you && ((card) => this.turn.play(card)));
    this.turn = new Turn(this.feed, this.felt);
    this.toolbar = toolbar(this.feed, signal);
    this.journal = journal(game, entries);
    this.chat =
      game.you &&
      chat(game.id, {
        signal,
        onMessage: (message) => this.#hear(message),
        onWithdrawn: ({ number }) =>
          this.felt.ticker.querySelector(`.said[data-number="${number}"]`)?.remove(),
      });
    this.#stage.append(this.felt.element);
    this.element = h(
      "div.game",
      this.toolbar.element,
      this.#stage,
      h("div.side", this.journal.element, this.chat?.element),
    );
  }

  show(entry) {
    const { game, entries } = this.feed;
    this.toolbar.show();
    if (isOver(game)) this.#showEnd(game, entries);
    else this.#showPlay(game, entries, entry);
    // Between two of the server's views the turn is known, though not yet the legal moves.
    const myTurn =
      Boolean(game.you) &&
      game.round?.turn === game.you.seat &&
      !game.seats[game.you.seat].forfeited;
    titleTable({ id: game.id, myTurn });
    this.mark({ seq: game.version, chat: this.#lastMessage });
    return entry && this.#tell(game, entry);
  }

  /** Points out the entries after the marker, up to `version`, and any round's result among them. */
  welcomeBack(version) {
    const { game, entries } = this.feed;
    if (!game.you || this.seen.seq >= version) return;
    // A first visit that starts at the first deal has missed nothing.
    const fresh = this.seen.seq === 0 && entries.filter((entry) => entry.round).length === 1;
    if (!fresh) this.journal.markSince(this.seen.seq);
    const result = entries.findLast(
      (entry) => entry.type === "round_end" && entry.seq > this.seen.seq,
    );
    if (result && game.round) showRoundResult(game, result);
  }

  #showPlay(game, entries, entry) {
    this.felt.show(game, entries, entry);
    this.turn.show();
    const last = entries.at(-1);
    redraw(this.felt.ticker, last?.seq, () => last && h("p", sentence(game, last)));
    if (isMyTurn(game) && this.#announced !== game.version) {
      this.#announced = game.version;
      announce(turnNotice(game));
    }
  }

  #showEnd(game, entries) {
    const dealt = entries.some((entry) => entry.round);
    const focused = this.felt.element.contains(document.activeElement);
    redraw(this.#stage, game, () => gameOver(game, dealt));
    if (focused) this.#stage.querySelector("h2").focus();
  }

  #tell(game, entry) {
    if (entry.by === "player" && entry.seat === game.you?.seat) this.journal.markSince();
    this.journal.add(entry);
    announce(plainSentence(game, entry));
    if (entry.type !== "round_end" || document.hidden) return null;
    return Promise.race([showRoundResult(game, entry), pause(resultHold(game), this.signal)]);
  }

  /** On a narrow screen the chat is below the fold, so a new message also shows on the table. */
  #hear({ number, seat, username, text }) {
    this.#lastMessage = Math.max(this.#lastMessage, number);
    const unread = number > this.seen.chat && text && seat !== this.feed.game.you.seat;
    if (unread) {
      const said = h("p.said", { "data-number": number }, h("b", username), " ", h("bdi", text));
      fill(this.felt.ticker, said);
    }
    this.mark({ chat: number });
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

  let ended = isOver(view);
  follow({
    // The stream closes with the game. Chat and an offer of a rematch may still come, by polling.
    stream: () =>
      ended || isOver(feed.game) ? null : `games/${view.id}/stream/?after=${feed.received}`,
    onEvent({ name, data }) {
      ended ||= data.type === "game_end";
      if (name === "message") feed.add([data]);
      if (name === "chat") table.chat?.hear(data);
      if (name === "chat_edited") table.chat?.refresh();
    },
    catchUp: () => Promise.all([feed.catchUp(), table.chat?.catchUp()]),
    onRefused: fail,
    signal,
  });
  return table.element;
}
