// @ts-check
// A review's verdicts as sentences.

import { _, ngettext } from "../languages/gettext.js";
import { PLAN, YOU, asChips, spaced, tellMove } from "../table/moves.js";
import { advise } from "./advice.js";
import { LARGE, NOTICEABLE, effects, grade, inHundred } from "./judging.js";

/** @typedef {import("../table/moves.js").Move & { planned?: boolean }} Entry */

const BETTER = {
  // Translators: {card} is a "card as an object", and {suit} a "suit as an object".
  play: _("It was better to play {card}."),
  playAndName: _("It was better to play {card} and name {suit}."),
  draw: _("It was better to draw."),
  pass: _("It was better to pass."),
};
const PERHAPS = {
  // Translators: {card} is a "card as an object", and {suit} a "suit as an object".
  play: _("It may have been better to play {card}."),
  playAndName: _("It may have been better to play {card} and name {suit}."),
  draw: _("It may have been better to draw."),
  pass: _("It may have been better to pass."),
};

// From the worst luck to the best.
export const DEAL_LUCK = [
  _("The deal hurt you a lot."),
  _("The deal hurt you a little."),
  _("The deal was about average."),
  _("The deal helped you a little."),
  _("The deal helped you a lot."),
];
export const DRAW_LUCK = [
  _("The cards you drew hurt you a lot."),
  _("The cards you drew hurt you a little."),
  _("Your draws made little difference."),
  _("The cards you drew helped you a little."),
  _("The cards you drew helped you a lot."),
];

/** @type {(sentences: string[], luck: number) => string} */
export function tellLuck(sentences, luck) {
  // Rounded, so that the words agree with the figure beside them.
  const figure = Math.abs(inHundred(luck));
  const size = [NOTICEABLE, LARGE].filter((least) => figure >= inHundred(least)).length;
  return sentences[2 + Math.sign(luck) * size];
}

/** Whether it was the cards or the play. @param {Schemas["Review"]} review */
export function conclusion(review) {
  if (!review.decisions.length) return _("You made no move in which you had a choice.");
  const { deal, draws, mistakes } = effects(review);
  const luck = deal + draws;
  if (luck >= NOTICEABLE)
    return mistakes
      ? _("The cards were on your side, and you could have made more of them.")
      : _("The cards were on your side, and you made no clear mistake.");
  if (luck > -NOTICEABLE)
    return mistakes
      ? _("Your luck was about average, and you could have made more of it.")
      : _("Your luck was about average, and you made no clear mistake.");
  if (!mistakes) return _("The cards were against you, and you made no clear mistake.");
  return luck < mistakes
    ? _("Bad luck cost you more than your mistakes did.")
    : _("The cards were against you, but your mistakes cost you more.");
}

/** @param {Schemas["Decision"]} decision */
export const tellCost = ({ loss, margin }) =>
  ngettext(
    "In 100 rounds like this, that costs about {count} win, give or take {margin}.",
    "In 100 rounds like this, that costs about {count} wins, give or take {margin}.",
    inHundred(loss),
    { margin: Math.max(1, inHundred(margin)) },
  );

/**
 * The move that was made, and what to think of it.
 * @type {(decision: Schemas["Decision"], entry: Entry) => unknown[]}
 */
export function tellDecision(decision, entry) {
  const { best } = decision;
  const verdicts = {
    mistake: () => [advise(BETTER, best, asChips)],
    best: () => [_("No other move looks better.")],
    close: () => [advise(PERHAPS, best, asChips), _("It is too close to call.")],
    doubtful: () => [advise(PERHAPS, best, asChips), _("It was not a clear mistake.")],
  };
  const made = tellMove(entry.planned ? PLAN : YOU, entry, asChips);
  return spaced([made, ...verdicts[grade(decision)]()]);
}
