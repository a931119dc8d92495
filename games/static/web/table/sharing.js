// Links to a game, for those who are not at its table, and from it to its tournament.

import { get, postOnce, request, withQuery } from "../api/client.js";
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
    "Tournament",
  );

export const shareTable = (game) =>
  dialog("Share this table", () => [
    copyable("Link to this table", tableLink(game)),
    h(
      "p.muted",
      game.visibility === "public"
        ? "Anyone with an account can watch. They see no hands and no chat."
        : "This table is private, so the link opens only for those who belong here. Once the game is over, a player can share its replay with anyone.",
    ),
  ]);

const SHOWS =
  "Anyone with the link can replay the game, with no account. It shows the players’ names and cards, but not the chat. Any player can stop it.";

/** Shows whether the game is shared. Only the player's own choice makes a link. */
async function shareReplay(id, showState) {
  const path = `games/${id}/share/`;
  const found = await get(path);
  await dialog("Share the replay", (close) => {
    const body = h("div.stack");
    const stop = async () => {
      await request("DELETE", path);
      showState({ url: null });
      close();
      toast("The link no longer works.");
    };
    const show = ({ url }) => {
      showState({ url });
      const key = { "data-key": "sharing" };
      fill(
        body,
        url ? copyable("Link to the replay", url) : h("p", "This game is not shared."),
        h("p.muted", SHOWS),
        h(
          "div.row",
          url
            ? action("", "Stop sharing", stop, key)
            : action(".primary", "Make a link", () => postOnce(path).then(show), key),
        ),
      );
    };
    show(found);
    return body;
  });
}

/** For a player of a game that is over. It reads "Shared" while the game has a link. */
export function shareButton({ id }) {
  const showState = ({ url }) => (button.textContent = url ? "Shared" : "Share");
  const button = action("", "Share", () => shareReplay(id, showState), { "data-key": "share" });
  get(`games/${id}/share/`).then(showState, () => {});
  return button;
}
