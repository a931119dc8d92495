// Steps through a game's log, with the table as it stood after each entry.

import { Problem, get } from "../api/client.js";
import { isOver, readLog } from "../api/games.js";
import { pause } from "../api/pause.js";
import { session } from "../api/session.js";
import { _, pgettext } from "../languages/gettext.js";
import { advance } from "../table/advance.js";
import { Felt } from "../table/felt.js";
import { before } from "../table/names.js";
import { sentence } from "../table/narrate.js";
import { showRoundResult } from "../table/results.js";
import { showRules } from "../table/rules.js";
import { action } from "../ui/buttons.js";
import { fill, h, icon } from "../ui/dom.js";

const STEP_MS = 1100;
// Safari refuses more than 100 changes of address in 30 seconds, which a slider soon makes.
const ADDRESS_MS = 350;
const REPLAY = pgettext("heading", "Replay");
const PLAY = pgettext("button: run a replay", "Play");

/** The table after each entry. A game that is over hides no card, so its log says it all. */
function tables(game, entries) {
  const seats = game.seats.map((seat) => ({ ...seat, score: 0, forfeited: false, hand: [] }));
  let table = { ...game, seats, round: {} };
  return entries.map((entry, step) => (table = advance(table, entry, entries[step + 1])));
}

class Replay {
  #step = 0;
  #playing = null;
  #addressing = null;
  #watcher = null;

  constructor(game, entries, signal, title) {
    Object.assign(this, { entries, signal, title, last: entries.length - 1 });
    [this.path] = location.hash.split("?");
    this.tables = tables(game, entries);
    this.felt = new Felt(game);
    this.felt.ticker.ariaLive = "polite";
    Object.assign(this.felt.ring, { tabIndex: 0, role: "group", ariaLabel: _("The other hands") });
    this.heading = h("h1");
    this.position = h("span.muted");
    this.slider = h("input", {
      type: "range",
      min: 0,
      max: this.last,
      value: 0,
      "aria-label": pgettext("slider of a replay", "Step"),
      oninput: () => this.go(this.slider.valueAsNumber),
    });
    this.toggle = h(
      "button.button.primary",
      { type: "button", onclick: () => this.#togglePlay() },
      PLAY,
    );
  }

  go(wanted) {
    const step = Math.max(0, Math.min(wanted, this.last));
    const [table, entry, log] = [this.tables[step], this.entries[step], this.entries];
    this.felt.show(table, log.slice(0, step + 1), step === this.#step + 1 ? entry : null);
    fill(
      this.felt.ticker,
      h(
        "p",
        sentence(before(table, log, entry), entry),
        " ",
        entry.type === "round_end" &&
          action(".small", pgettext("button: show how a round was scored", "Count up"), () => showRoundResult(table, log, entry)),
      ),
    );
    const part = entry.round ? _("round {round}", { round: entry.round }) : _("the end");
    fill(this.heading, this.title, " ", h("small", part));
    this.position.textContent = _("Step {step} of {steps}", { step: step + 1, steps: log.length });
    this.slider.value = this.#step = step;
    this.#addressing ??= setTimeout(() => this.#keepInAddress(), ADDRESS_MS);
    this.#watcher?.(step);
  }

  /** Tells `watcher` the step on show, now and whenever it changes. */
  watch(watcher) {
    this.#watcher = watcher;
    watcher(this.#step);
  }

  stepOf(seq) {
    return seq - this.entries[0].seq;
  }

  /** So that a reload, or a copy of the address, opens this step. */
  #keepInAddress() {
    this.#addressing = null;
    const [path] = location.hash.split("?");
    if (path !== this.path || this.signal.aborted) return;
    history.replaceState(null, "", this.#step ? `${path}?step=${this.#step + 1}` : path);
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

  async #togglePlay() {
    if (this.#playing) return this.#playing.abort();
    const { signal } = (this.#playing = new AbortController());
    this.toggle.textContent = pgettext("button: stop a replay", "Pause");
    if (this.#step === this.last) this.go(0);
    while (this.#step < this.last && !signal.aborted && !this.signal.aborted) {
      this.by(1);
      await pause(STEP_MS, signal, this.signal);
    }
    this.#playing = null;
    this.toggle.textContent = PLAY;
  }
}

const stepper = (label, picture, onclick) =>
  h("button.button", { type: "button", "aria-label": label, title: label, onclick }, icon(picture));

const reviewLink = ({ id }) =>
  h("a.button.small", { href: `#/games/${id}/review` }, pgettext("of a game", "Review"));

/** `back` is the link that leads away. `beside(replay)` gives an element that goes with the table. */
export function replayOf(game, log, back, { query, signal, title = REPLAY, beside }) {
  const first = log.findIndex((entry) => entry.type === "deal");
  if (first < 0) {
    return h(
      "div.page.narrow",
      h("h1", _("Nothing to replay")),
      h("p", _("A game can be replayed once it has been played and is over.")),
      back,
    );
  }
  const replay = new Replay(game, log.slice(first), signal, title);
  replay.go((parseInt(query.get("step"), 10) || 1) - 1);
  addEventListener(
    "keydown",
    (event) => {
      const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (way && !event.altKey && !event.metaKey && !event.target.closest("input, select, dialog"))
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
        action(".small", _("Rules"), () => showRules(game)),
        game.you && !beside && reviewLink(game),
        back,
      ),
    ),
    beside?.(replay),
    h("div.stage", { tabindex: 0, role: "group", "aria-label": REPLAY }, replay.felt.element),
    h(
      "div.panel.transport",
      h(
        "div.row",
        stepper(_("Previous round"), "first", () => replay.byRound(-1)),
        stepper(_("Previous step"), "previous", () => replay.by(-1)),
        replay.toggle,
        stepper(_("Next step"), "next", () => replay.by(1)),
        stepper(_("Next round"), "last", () => replay.byRound(1)),
      ),
      replay.slider,
      replay.position,
    ),
  );
}

export async function replayPage({ id, ...page }) {
  const game = await get(`games/${id}/`);
  const back = h("a.button.small", { href: `#/games/${id}` }, _("Back to the table"));
  return replayOf(game, isOver(game) ? await readLog(id) : [], back, page);
}

/** A game that a player has shared. It needs no account. */
export async function sharedPage({ id: code, ...page }) {
  const { log, ...game } = await get(`shared/${encodeURIComponent(code)}/`).catch((problem) => {
    if (problem.code !== "not_found") throw problem;
    const detail = _("This link is cut off, or one of the players has stopped sharing the game.");
    throw new Problem(404, { ...problem.body, detail });
  });
  const home = h("a.button.small", { href: "#/" }, session.token ? _("Your games") : _("Play a game"));
  return replayOf(game, log, home, page);
}
