// @ts-check
// The review of a whole game: luck beside mistakes, and the mistakes one by one.

import { _, ngettext } from "../languages/gettext.js";
import { action } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { signed } from "../ui/words.js";
import { effects, grade, inHundred, mistakesIn } from "./judging.js";
import { DEAL_LUCK, DRAW_LUCK, conclusion, tellCost, tellDecision, tellLuck } from "./words.js";

const MISTAKES_SHOWN = 3;
// A bar is full at this share of a round, or at the largest of the three if that is more.
const FULL_BAR = 0.2;

/** @param {Schemas["Review"]} review */
function balance(review) {
  const { deal, draws, mistakes } = effects(review);
  const count = mistakesIn(review).length;
  const full = Math.max(FULL_BAR, ...[deal, draws, mistakes].map(Math.abs));
  /** @type {(sentence: string, effect: number) => HTMLElement} */
  const line = (sentence, effect) =>
    h(
      "li",
      { class: effect < 0 && "hurt" },
      h("span", sentence),
      h("span.meter", { vars: { size: Math.abs(effect) / full } }),
      h("bdi", signed(inHundred(effect))),
    );
  return h(
    "div",
    h(
      "ul.balance",
      line(tellLuck(DEAL_LUCK, deal), deal),
      line(tellLuck(DRAW_LUCK, draws), draws),
      count > 0 &&
        line(
          ngettext("You made {count} clear mistake.", "You made {count} clear mistakes.", count),
          mistakes,
        ),
    ),
    h("p.hint", _("Each figure is the wins that this adds or costs in 100 rounds like yours.")),
  );
}

/**
 * @param {Schemas["Review"]} review
 * @param {import("./page.js").Replay} replay
 * @param {(step: number) => void} visit Brings a step of the replay into view.
 */
export function summary(review, replay, visit) {
  /** @param {Schemas["Decision"]} decision */
  function mistake(decision) {
    const step = replay.stepOf(decision.seq);
    const entry = replay.entries[step];
    const id = `mistake-${entry.seq}`;
    return h(
      "li",
      h(
        "div.spread",
        h("h3", _("A mistake in round {round}", { round: entry.round })),
        action(".small", _("Show this move"), () => visit(step - 1), { "aria-describedby": id }),
      ),
      h("p", { id }, tellDecision(decision, entry)),
      h("p.hint", tellCost(decision)),
    );
  }

  const mistakes = mistakesIn(review).map(mistake);
  const rest = mistakes.splice(MISTAKES_SHOWN);
  const close = review.decisions.filter((each) => grade(each) === "close").length;
  return [
    h("h2", conclusion(review)),
    balance(review),
    mistakes.length > 0 && h("ul.mistakes", mistakes),
    rest.length > 0 &&
      h(
        "details",
        h("summary", ngettext("{count} smaller mistake", "{count} smaller mistakes", rest.length)),
        h("ul.mistakes", rest),
      ),
    h(
      "p.hint",
      close > 0 && [
        ngettext(
          "{count} of your moves was too close to call.",
          "{count} of your moves were too close to call.",
          close,
        ),
        " ",
      ],
      _("Moves are judged only on what you could know, not on the cards that were hidden."),
    ),
  ];
}
