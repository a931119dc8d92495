// @ts-check
// What a review's figures come to.

/** @typedef {Schemas["Decision"]} Decision */

// A share of a round. The server calls no smaller loss a mistake.
export const NOTICEABLE = 0.03;
export const LARGE = 0.1;

/** @type {(decision: Decision) => "mistake" | "best" | "close" | "doubtful"} */
export function grade({ played, best, loss, margin, mistake }) {
  if (mistake) return "mistake";
  if (played.action === best.action && played.card === best.card && played.suit === best.suit)
    return "best";
  return loss <= margin ? "close" : "doubtful";
}

/** The dearest first. @param {Schemas["Review"]} review */
export const mistakesIn = ({ decisions }) =>
  decisions.filter(({ mistake }) => mistake).sort((a, b) => b.loss - a.loss);

/**
 * What each did to the chance of winning an average round. Help is positive.
 * @param {Schemas["Review"]} review
 */
export function effects(review) {
  const rounds = review.rounds.length || 1;
  return {
    deal: (review.deal_luck ?? 0) / rounds,
    draws: (review.draw_luck ?? 0) / rounds,
    mistakes: -mistakesIn(review).reduce((sum, { loss }) => sum + loss, 0) / rounds,
  };
}

/** @param {number} share */
export const inHundred = (share) => Math.round(share * 100);
