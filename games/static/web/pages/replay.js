// Steps through a game's log, with the table as it stood after each entry.

import { get } from "../api/client.js";
import { isOver, readLog } from "../api/games.js";
import { pause } from "../api/pause.js";
import { Felt } from "../table/felt.js";
import { sentence } from "../table/narrate.js";
import { showRoundResult } from "../table/results.js";
import { showRules } from "../table/rules.js";
import { action } from "../ui/buttons.js";
import { fill, h, icon } from "../ui/dom.js";
import { explain, toast } from "../ui/notices.js";

const STEP_MS = 1100;

class Replay {
  #step = 0;
  #shown = null;
  #loading = false;
  #playing = null;

  constructor(game, entries, signal) {
    Object.assign(this, { game, entries, signal, last: entries.length - 1 });
    this.felt = new Felt(game);
    this.felt.ticker.ariaLive = "polite";
    this.heading = h("h1");
    this.position = h("span.muted");
    this.slider = h("input", {
      type: "range",
      min: 0,
      max: this.last,
      value: 0,
      "aria-label": "Step",
      oninput: () => this.go(this.slider.valueAsNumber),
    });
    this.toggle = h(
      "button.button.primary",
      { type: "button", onclick: () => this.#togglePlay() },
      "Play",
    );
  }

  /** One request at a time: dragging the slider skips the steps that it has already left. */
  async go(step) {
    this.#step = Math.max(0, Math.min(step, this.last));
    this.slider.value = this.#step;
    if (this.#loading) return;
    this.#loading = true;
    try {
      while (this.#shown !== this.#step && !this.signal.aborted) await this.#load(this.#step);
    } catch (error) {
      this.#playing?.abort();
      toast(explain(error));
    } finally {
      this.#loading = false;
    }
  }

  by(steps) {
    return this.go(this.#step + steps);
  }

  byRound(way) {
    const deals = this.entries.flatMap((entry, step) => (entry.type === "deal" ? [step] : []));
    return this.go(
      way > 0
        ? (deals.find((step) => step > this.#step) ?? this.last)
        : (deals.findLast((step) => step < this.#step) ?? 0),
    );
  }

  async #load(step) {
    const { game, entries } = this;
    const entry = entries[step];
    const table = await get(`games/${game.id}/replay/`, { seq: entry.seq });
    const you = game.you && { ...game.you, legal_moves: [] };
    this.felt.show(
      { ...game, ...table, you },
      entries.slice(0, step + 1),
      step - 1 === this.#shown ? entry : null,
    );
    fill(
      this.felt.ticker,
      h(
        "p",
        sentence(game, entry),
        " ",
        entry.type === "round_end" &&
          action(".small", "Count up", () => showRoundResult(game, entry)),
      ),
    );
    fill(this.heading, "Replay ", h("small", entry.round ? `round ${entry.round}` : "the end"));
    this.position.textContent = `Step ${step + 1} of ${entries.length}`;
    this.#shown = step;
  }

  async #togglePlay() {
    if (this.#playing) return this.#playing.abort();
    const { signal } = (this.#playing = new AbortController());
    this.toggle.textContent = "Pause";
    if (this.#step === this.last) await this.go(0);
    while (this.#step < this.last && !signal.aborted && !this.signal.aborted) {
      await this.by(1);
      await pause(STEP_MS, signal, this.signal);
    }
    this.#playing = null;
    this.toggle.textContent = "Play";
  }
}

const stepper = (label, picture, onclick) =>
  h("button.button", { type: "button", "aria-label": label, title: label, onclick }, icon(picture));

export async function replayPage({ id, signal }) {
  const game = await get(`games/${id}/`);
  const log = isOver(game) ? await readLog(id) : [];
  const back = h("a.button.small", { href: `#/games/${id}` }, "Back to the table");
  const first = log.findIndex((entry) => entry.type === "deal");
  if (first < 0) {
    return h(
      "div.page.narrow",
      h("h1", "Nothing to replay"),
      h("p", "A game can be replayed once it has been played and is over."),
      back,
    );
  }
  const replay = new Replay(game, log.slice(first), signal);
  await replay.go(0);
  addEventListener(
    "keydown",
    (event) => {
      const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (way && !event.altKey && !event.metaKey && !event.target.closest("input, dialog"))
        replay.by(way);
    },
    { signal },
  );
  return h(
    "div.game.replay",
    h(
      "div.toolbar",
      replay.heading,
      h(
        "div.row",
        action(".small", "Rules", () => showRules(game)),
        back,
      ),
    ),
    h("div.stage", replay.felt.element),
    h(
      "div.panel.transport",
      h(
        "div.row",
        stepper("Previous round", "first", () => replay.byRound(-1)),
        stepper("Previous step", "previous", () => replay.by(-1)),
        replay.toggle,
        stepper("Next step", "next", () => replay.by(1)),
        stepper("Next round", "last", () => replay.byRound(1)),
      ),
      replay.slider,
      replay.position,
    ),
  );
}
