// @ts-check
// The line that tells a game's players which tournament and stage it belongs to.

import { get } from "../api/client.js";
import { _ } from "../languages/gettext.js";
import { h } from "../ui/dom.js";

/**
 * A link, which gains the tournament's name once that has been read.
 * @param {Schemas["Game"]} game
 */
export function tournamentLine({ tournament }) {
  if (!tournament) return null;
  const { id, stage } = tournament;
  const name = h("bdi", _("Tournament"));
  get(`tournaments/${id}/`, { standings: false }).then(
    (found) => {
      name.textContent = found.name;
    },
    () => {}, // The link works without the name.
  );
  const href = `#/tournaments/${id}`;
  return h("a.tournament-line", { href }, _("Stage {stage}", { stage }), " · ", name);
}
