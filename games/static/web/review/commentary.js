// @ts-check
// Follows the replay: the graph of the round on show, and a verdict on the move that comes next.

import { _, pgettext } from "../languages/gettext.js";
import { fill, h } from "../ui/dom.js";
import { pointAt } from "./advice.js";
import { graph, tellChance } from "./graph.js";
import { grade } from "./judging.js";
import { tellDecision } from "./words.js";

/** @typedef {import("./page.js").Replay} Replay */

const LABELS = {
  mistake: pgettext("verdict on the next move", "Mistake"),
  best: pgettext("verdict on the next move", "Good move"),
  close: pgettext("verdict on the next move", "Close call"),
  doubtful: pgettext("verdict on the next move", "Doubtful"),
};
const GUIDE = _("Pick a point on the graph to see the table then. A ring marks a clear mistake.");

/** @type {(review: Schemas["Review"], replay: Replay) => HTMLElement} */
export function commentary(review, replay) {
  const { entries } = replay;
  const decisions = new Map(review.decisions.map((each) => [each.seq, each]));
  // A move is judged on the table before it, while its card is still in the hand.
  const facing = (/** @type {number} */ step) => decisions.get(entries[step + 1]?.seq);
  const rounds = review.rounds.map(({ number, chances }) => {
    const [first, last] = [chances[0], chances[chances.length - 1]].map(({ seq }) => replay.stepOf(seq));
    const known = new Map(chances.map(({ seq, chance }) => [seq, chance]));
    let chance = 0;
    const points = entries.slice(first, last + 1).map(({ seq }, at) => {
      chance = known.get(seq) ?? chance;
      return { step: first + at, chance, mistake: Boolean(facing(first + at)?.mistake) };
    });
    return { number, first, points };
  });

  const picker = h(
    "select",
    {
      "aria-label": _("Round to show"),
      hidden: rounds.length < 2,
      onchange: () => replay.go(rounds[picker.selectedIndex].first),
    },
    rounds.map(({ number }) => h("option", _("Round {round}", { round: number }))),
  );
  const [heading, frame] = [h("h2"), h("div")];
  const verdict = h("p.verdict", { tabindex: -1, "aria-live": "polite" });
  const element = h("section.panel.commentary", h("div.spread", heading, picker), frame, verdict);
  // A review stops at the player's forfeit, and the others may have played on.
  const { points } = rounds[rounds.length - 1];
  const beyond = entries.findIndex((entry, step) => step > points[points.length - 1].step && "by" in entry);
  /** @type {ReturnType<typeof graph>} */
  let curve;
  let drawn = -1;

  /** @param {number} step */
  function show(step) {
    element.hidden = beyond >= 0 && step >= beyond;
    const at = Math.max(0, rounds.findLastIndex(({ first }) => first <= step));
    if (at !== drawn) {
      picker.selectedIndex = drawn = at;
      curve = graph(rounds[at].points, (to) => replay.go(to));
      fill(frame, curve.element);
    }
    heading.textContent = tellChance(curve.show(step));
    const decision = facing(step);
    pointAt(replay.felt, decision?.mistake ? decision.best : undefined);
    // The guide is for the eye. Said again after each verdict, it would only be noise.
    if (!decision) return fill(verdict, h("span.muted", { "aria-hidden": true }, GUIDE));
    const kind = grade(decision);
    fill(verdict, h(`b.tag.${kind}`, LABELS[kind]), " ", tellDecision(decision, entries[step + 1]));
  }

  replay.watch(show);
  return element;
}
