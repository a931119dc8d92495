// @ts-check
// Fills a table's form in with a club's settings.

import { h } from "../ui/dom.js";
import { duration } from "../ui/words.js";
import { roundLimit } from "../table/rules.js";

/**
 * @param {Record<string, HTMLInputElement & HTMLSelectElement>} elements The form's.
 * @param {Schemas["ClubTerms"]} game
 */
export function fillTerms(elements, game) {
  for (const name of /** @type {const} */ (["turn_seconds", "time_limit_seconds"])) {
    const [control, seconds] = [elements[name], game[name]];
    // It may have been set through the API, to a time that the form does not offer.
    if (seconds && ![...control.options].some(({ value }) => Number(value) === seconds))
      control.append(h("option", { value: seconds }, duration(seconds)));
    control.value = String(seconds ?? "");
  }
  elements.players.value = String(game.players);
  elements.target_score.value = String(game.rules.target_score);
  elements.max_rounds.value = String(roundLimit(game) ?? "");
  elements.rated.checked = game.rated;
}
