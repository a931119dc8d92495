// Links to a game, for those who are not at its table, and from it to its tournament.

import { postOnce, request, withQuery } from "../api/client.js";
import { action, copyable } from "../ui/buttons.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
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

export async function shareReplay({ id }) {
  const { url } = await postOnce(`games/${id}/share/`);
  await dialog("Share the replay", (close) => [
    copyable("Link to the replay", url),
    h(
      "p.muted",
      "Anyone with this link can replay the game, with no account. It shows the players’ names and cards, but not the chat. Any player can stop it.",
    ),
    h(
      "div.row",
      action("", "Stop sharing", async () => {
        await request("DELETE", `games/${id}/share/`);
        close();
        toast("The link no longer works.");
      }),
    ),
  ]);
}
