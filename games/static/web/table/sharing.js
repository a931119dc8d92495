// Links to a game, for those who are not at its table, and from it to its tournament.

import { get, postOnce, request, withQuery } from "../api/client.js";
import { _, pgettext } from "../languages/gettext.js";
import { action, copyable } from "../ui/buttons.js";
import { dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";

export const tableLink = ({ id, status, invite_code }) =>
  `${location.origin}/#${withQuery(`/games/${id}`, status === "waiting" ? { invite_code } : {})}`;

export const tournamentLink = ({ tournament }, style) =>
  tournament &&
  h(
    `a.button${style}`,
    { href: `#/tournaments/${tournament.id}`, "data-key": "tournament" },
    _("Tournament"),
  );

export const shareTable = (game) =>
  dialog(_("Share this table"), () => [
    copyable(_("Link to this table"), tableLink(game)),
    h(
      "p.muted",
      game.visibility === "public"
        ? _("Anyone with an account can watch. They see no hands and no chat.")
        : _("This table is private, so the link opens only for those who belong here. Once the game is over, a player can share its replay with anyone."),
    ),
  ]);

const SHOWS =
  _("Anyone with the link can replay the game, with no account. It shows the players’ names and cards, but not the chat. Any player can stop it.");

/** Shows whether the game is shared. Only the player's own choice makes a link. */
async function shareReplay(id, showState) {
  const path = `games/${id}/share/`;
  const found = await get(path);
  await dialog(_("Share the replay"), (close) => {
    const body = h("div.stack");
    const stop = async () => {
      await request("DELETE", path);
      showState({ url: null });
      close();
      toast(_("The link no longer works."));
    };
    const show = ({ url }) => {
      showState({ url });
      const key = { "data-key": "sharing" };
      fill(
        body,
        url ? copyable(_("Link to the replay"), url) : h("p", _("This game is not shared.")),
        h("p.muted", SHOWS),
        h(
          "div.row",
          url
            ? action("", _("Stop sharing"), stop, key)
            : action(".primary", _("Make a link"), () => postOnce(path).then(show), key),
        ),
      );
    };
    show(found);
    return body;
  });
}

/** For a player of a game that is over. It reads "Shared" while the game has a link. */
export function shareButton({ id }) {
  const showState = ({ url }) =>
    (button.textContent = url ? pgettext("a game’s replay", "Shared") : _("Share"));
  const button = action("", _("Share"), () => shareReplay(id, showState), { "data-key": "share" });
  get(`games/${id}/share/`).then(showState, () => {});
  return button;
}
