// @ts-check
// Opening a club's table, and its tables and tournaments as rows of a list.

import { postOnce } from "../api/client.js";
import { hasOpenSeat, join } from "../api/games.js";
import { session } from "../api/session.js";
import { _, pgettext } from "../languages/gettext.js";
import { gameRow } from "../pages/game-row.js";
import { progressAndSize } from "../tournaments/words.js";
import { action } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";

/** @param {Schemas["Game"]} game */
function visit({ id }) {
  location.hash = `#/games/${id}`;
}

/**
 * @param {Schemas["Club"]} club
 * @param {string} style
 */
export const openButton = ({ id, game }, style) =>
  action(
    style,
    _("Open a table"),
    async () => visit(await postOnce("games/", { ...game, club: id })),
    {
      "data-key": `open-${id}`,
    },
  );

/**
 * For someone who sits at a club's waiting table.
 * @param {Schemas["Game"]} game
 */
export function callButton({ id, club }) {
  const call = async () => {
    await postOnce(`clubs/${club?.id}/calls/`, { game: id });
    toast(_("Members who have mail or push switched on are told, once for each table."));
  };
  return action(".primary", _("Tell the club"), call);
}

/** @param {Schemas["Game"]} game */
export const isJoinable = (game) => !game.you && !game.invited && hasOpenSeat(game);

/** @param {Schemas["Game"]} game */
export function tableRow(game) {
  const sit = async () => visit(await join(game.id, null));
  const canSit = game.status === "waiting" && (game.invited || isJoinable(game));
  const button =
    canSit &&
    action(".small.primary", pgettext("a table", "Join"), sit, { "data-key": `join-${game.id}` });
  // The list is the club's own, so no row need name it.
  return gameRow({ ...game, club: null }, session.username, button);
}

/** @param {Schemas["Tournament"]} tournament */
export const tournamentRow = (tournament) =>
  h(
    "li.game-row",
    h(
      "div.about",
      h(
        "a.tournament-name",
        { href: `#/tournaments/${tournament.id}`, "data-key": tournament.id },
        tournament.name,
      ),
      h("p", progressAndSize(tournament)),
    ),
    h(
      "span.tag",
      tournament.you?.state === "playing"
        ? pgettext("you are in this tournament", "entered")
        : _("tournament"),
    ),
  );
