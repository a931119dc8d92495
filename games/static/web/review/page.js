// @ts-check
// A replay with the player's review beside it.

import { Problem, get, postOnce } from "../api/client.js";
import { isOver, readLog } from "../api/games.js";
import { pause } from "../api/pause.js";
import { _, pgettext } from "../languages/gettext.js";
import { replayOf } from "../pages/replay.js";
import { action } from "../ui/buttons.js";
import { fill, h } from "../ui/dom.js";
import { announce, explain } from "../ui/notices.js";
import { commentary } from "./commentary.js";
import { summary } from "./summary.js";
import { conclusion } from "./words.js";

/**
 * @typedef {object} Replay
 * @property {(import("./words.js").Entry & { seq: number, round: number })[]} entries By step.
 * @property {import("../table/felt.js").Felt} felt
 * @property {(seq: number) => number} stepOf
 * @property {(step: number) => void} go
 * @property {(watcher: (step: number) => void) => void} watch
 */

const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [400, 3000];

/**
 * Asks for the review, and waits for it. Gives null if the player has moved on.
 * @type {(id: string, progress: HTMLProgressElement, signal: AbortSignal) => Promise<Schemas["Review"] | null>}
 */
async function finishedReview(id, progress, signal) {
  let review = await postOnce(`games/${id}/review/`);
  for (let wait = FIRST_WAIT_MS; review.status === "pending"; wait *= 1.2) {
    // With no value the bar keeps moving, which an empty one would not.
    if (review.progress) progress.value = review.progress;
    await pause(Math.min(wait, LONGEST_WAIT_MS), signal);
    if (signal.aborted) return null;
    review = await get(`games/${id}/review/`);
  }
  return signal.aborted ? null : review;
}

/** @type {(id: string, signal: AbortSignal) => HTMLElement} */
function playAgain(id, signal) {
  async function open() {
    const table = await postOnce(`games/${id}/practice/`);
    if (!signal.aborted) location.hash = `#/games/${table.id}`;
  }
  return h(
    "div.again",
    action(".primary", _("Play this deal again"), open),
    h("p.hint", _("You get the same cards and seat, against bots. It is only practice.")),
  );
}

/** @type {(id: string, replay: Replay, signal: AbortSignal) => HTMLElement} */
function reviewPanel(id, replay, signal) {
  const findings = h("div.stack", { tabindex: -1 });
  const element = h("div.review", h("section.panel.findings", findings, playAgain(id, signal)));

  /** @param {number} step */
  function visit(step) {
    replay.go(step);
    element.querySelector(".verdict").focus({ preventScroll: true });
    element.querySelector(".commentary").scrollIntoView();
    // A low screen cannot show both, and then the cards matter more.
    replay.felt.hand.element.scrollIntoView({ block: "nearest" });
  }

  function retry() {
    findings.focus();
    return load();
  }

  async function load() {
    const progress = h("progress", { "aria-labelledby": "reviewing" });
    const heading = h("h2", _("Was it the cards or your play?"));
    fill(findings, heading, h("p", { id: "reviewing" }, _("Going through your moves…")), progress);
    try {
      const review = await finishedReview(id, progress, signal);
      if (!review) return;
      fill(findings, summary(review, replay, visit));
      element.append(commentary(review, replay));
      announce(conclusion(review));
    } catch (problem) {
      const refusal = h("p.error", { role: "alert" }, explain(problem));
      fill(findings, heading, refusal, h("div", action("", _("Try again"), retry)));
    }
  }

  load();
  return element;
}

/** @param {{ id: string, query: URLSearchParams, signal: AbortSignal }} page */
export async function reviewPage({ id, query, signal }) {
  const game = await get(`games/${id}/`);
  if (!game.you || !isOver(game)) {
    const detail = _("A game can be reviewed by those who played it, once it is over.");
    throw new Problem(409, { code: "not_reviewable", detail });
  }
  const back = h("a.button.small", { href: `#/games/${id}` }, _("Back to the table"));
  return replayOf(game, await readLog(id), back, {
    query,
    signal,
    title: pgettext("of a game", "Review"),
    beside: (/** @type {Replay} */ replay) => reviewPanel(id, replay, signal),
  });
}
