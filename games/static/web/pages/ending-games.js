// @ts-check
// The games that their time limit will end while a player is away.

import { get } from "../api/client.js";
import { _, pgettext } from "../languages/gettext.js";
import { singleClick } from "../ui/buttons.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { list, moment } from "../ui/words.js";

const WARNING = _(
  "These games reach their time limit before you are back. The server will play your cards, and the results will count.",
);

/** @param {Schemas["EndingGame"]} game */
const row = ({ id, opponents, rated, ends_at }) =>
  h(
    "li",
    h(
      "a",
      { href: `#/games/${id}` },
      opponents.length ? _("With {names}", { names: list(opponents) }) : _("Your game"),
    ),
    " ",
    rated && h("span.tag", _("rated")),
    h("p.hint", pgettext("a game", "It ends by {time}.", { time: moment(ends_at) })),
  );

/**
 * A warning that names them, or null if there are none.
 * @param {string} until
 */
export async function endingGames(until) {
  const { games_ending } = await get("me/away/", { until });
  if (!games_ending.length) return null;
  return h("div.stack", h("p", WARNING), h("ul.rows", games_ending.map(row)));
}

/**
 * Whether the player wants to go, asking only if a game would end meanwhile.
 * @param {string} until
 */
export async function stillGoing(until) {
  const warning = await endingGames(until);
  if (!warning) return true;
  return dialog(_("Some games will not wait"), (/** @type {(go: boolean) => void} */ close) => [
    warning,
    h(
      "div.row",
      h(
        "button.button.danger",
        { onclick: singleClick(() => close(true)) },
        pgettext("start time away", "Go away anyway"),
      ),
      h("button.button", { onclick: singleClick(() => close(false)) }, _("Cancel")),
    ),
  ]);
}
