// @ts-check
// A plan at the server. The table shows one only once the server has it.

import { get, request } from "../api/client.js";
import { _ } from "../languages/gettext.js";

/** @typedef {Schemas["Game"]} Game */
/** @typedef {Schemas["Plan"]} Plan */
/**
 * @typedef {object} Feed
 * @property {Game} game
 * @property {{ seat?: number, by?: string, auto?: boolean }[]} entries
 * @property {boolean} settled
 * @property {(entries: [], view: Game) => void} add
 * @property {() => Promise<void>} catchUp
 */

/** @type {(game: Game, round: number) => string} */
const spared = (game, round) => `eights.plan-spares.${game.id}.${round}`;

/**
 * The cards that have come since the plan was saved, unlike those that were left out on purpose.
 * @type {(game: Game, plan: Plan) => string[]}
 */
export function newCards(game, plan) {
  const known = [...plan.cards, ...JSON.parse(sessionStorage.getItem(spared(game, plan.round)) ?? "[]")];
  return (game.you?.hand ?? []).filter((card) => !known.includes(card));
}

/**
 * The server's order for the whole hand, with the player's own suits and stop.
 * @type {(game: Game) => Promise<Plan>}
 */
export async function offeredPlan(game) {
  const [offer, old] = [await get(`games/${game.id}/plan/offer/`), game.you?.plan];
  return old ? { ...offer, suits: old.suits, stop_at: old.stop_at } : offer;
}

/** @type {(feed: Feed, plan: Plan) => Promise<void>} */
export async function savePlan(feed, plan) {
  const { game } = feed;
  const suits = Object.fromEntries(
    plan.cards.flatMap((card) => (plan.suits[card] ? [[card, plan.suits[card]]] : [])),
  );
  try {
    const view = await request("PUT", `games/${game.id}/plan/`, { ...plan, suits }, {});
    const leftOut = game.you?.hand.filter((card) => !plan.cards.includes(card));
    sessionStorage.setItem(spared(game, plan.round), JSON.stringify(leftOut));
    feed.add([], view);
  } catch (problem) {
    // The hand may have changed, or the plan have arrived with its reply lost.
    await feed.catchUp().catch(() => {});
    const { code } = /** @type {{ code?: string }} */ (problem);
    if (code !== "stale_version" && code !== "card_not_in_hand") throw problem;
    throw Object.assign(/** @type {Error} */ (problem), {
      message: _("Your hand has just changed, so that plan was not saved."),
      code: "plan_outdated",
    });
  }
}

/** @type {(feed: Feed) => Promise<void>} */
export async function endPlan(feed) {
  await request("DELETE", `games/${feed.game.id}/plan/`, null, {});
  await feed.catchUp();
}
