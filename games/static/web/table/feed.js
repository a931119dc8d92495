// Takes a game's log entries from any source, and shows each once, in order, at a human pace.

import { get } from "../api/client.js";
import { readLog } from "../api/games.js";
import { pause } from "../api/pause.js";
import { advance } from "./advance.js";
import { isOwnMove } from "./names.js";
import { beat } from "./pace.js";
import { isSlow } from "./rules.js";

export class Feed {
  #queue = [];
  #newest;
  #shownAt = performance.now();
  #running = false;
  #lookingAhead = false;
  #signal;
  #onShow;
  #startAfresh;

  /**
   * `game` is the table on show and `entries` the log up to it.
   * `onShow(entry)` runs after each change, with no entry when a view has come from the
   * server. The next entry waits for the promise that it returns.
   * `startAfresh()` must abort `signal`. It runs if the server has gone back, as after a restore.
   */
  constructor({ game, entries, onShow, startAfresh, signal }) {
    this.game = game;
    this.entries = entries;
    this.#onShow = onShow;
    this.#startAfresh = startAfresh;
    this.#signal = signal;
  }

  /** The `seq` from which a stream resumes. */
  get received() {
    return this.#queue.at(-1)?.seq ?? this.game.version;
  }

  /** Whether the table on show is one of the server's own views. */
  get settled() {
    return this.game === this.#newest;
  }

  /** When the viewer's turn runs out, if it has begun at the server. The table may be behind. */
  get myDeadline() {
    const view = this.#newest;
    return view?.version === this.received && view.you?.your_turn ? view.round.deadline : null;
  }

  /** A move comes both in its reply and on the stream, so repeats are dropped. */
  add(entries, view) {
    entries.forEach((entry) => entry.seq === this.received + 1 && this.#queue.push(entry));
    if (view && view.version >= (this.#newest?.version ?? 0)) this.#take(view);
    if (!this.#running) this.#run();
  }

  /** The player's own settings are no part of the log, so they do not wait for its playback. */
  #take(view) {
    this.#newest = view;
    if (view.you && this.game.you)
      Object.assign(this.game.you, { autoplay: view.you.autoplay, plan: view.you.plan });
    if (this.#queue.length && !this.#signal.aborted) this.#onShow();
  }

  /** Finds out whether a short clock of the viewer's is running behind the playback. */
  async #lookAhead() {
    const known = this.#newest?.version >= this.received;
    if (known || this.#lookingAhead || !this.game.you || isSlow(this.game)) return;
    this.#lookingAhead = true;
    // The view is asked for again when the playback ends.
    await this.catchUp().catch(() => {});
    this.#lookingAhead = false;
  }

  async catchUp() {
    const known = this.received;
    const view = await get(`games/${this.game.id}/`);
    if (view.version < known) return this.#startAfresh();
    if (view.version <= this.received) return this.add([], view);
    // The last entry is read again: after a failover, another may have taken its `seq`.
    const last = this.#queue.at(-1) ?? this.entries.at(-1);
    const entries = await readLog(view.id, this.received - 1);
    if (entries[0]?.seq === last?.seq && entries[0]?.at !== last?.at) return this.#startAfresh();
    this.add(entries, view);
  }

  async #run() {
    this.#running = true;
    try {
      while (!this.#signal.aborted) {
        if (this.#queue.length) await this.#showNext();
        else if (this.#newest?.version === this.game.version) return this.#settle();
        else if (!(await this.#fetchView())) return;
      }
    } finally {
      this.#running = false;
    }
  }

  async #showNext() {
    const entry = this.#queue[0];
    const ownMove = isOwnMove(this.game, entry);
    const wait = this.#shownAt + beat(this.game, this.#queue) - performance.now();
    // Even a timer of no length can take a minute in a background tab.
    if (wait > 0 && !ownMove && entry.type !== "game_end") {
      this.#lookAhead();
      await pause(wait, this.#signal);
    }
    if (this.#signal.aborted) return;
    this.game = advance(this.game, this.#queue.shift(), this.#queue[0]);
    this.entries.push(entry);
    this.#shownAt = performance.now();
    await this.#onShow(entry);
  }

  #settle() {
    this.game = this.#newest;
    this.#onShow();
  }

  /** Whether it is worth going on. After a refusal, the stream's end tells the player why. */
  async #fetchView() {
    try {
      await this.catchUp();
      return true;
    } catch (problem) {
      await pause(2000, this.#signal);
      return problem.passing || problem.code === "rate_limited";
    }
  }
}
