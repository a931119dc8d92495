// Invitations on the home page: each host's newest, with their others folded away.

import { post, postOnce } from "../api/client.js";
import { action } from "../ui/buttons.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";

const unfolded = new Set();

export const declineButton = (game) =>
  action(".small", "Decline", () => postOnce(`games/${game.id}/leave/`), {
    "data-key": `decline-${game.id}`,
  });

async function block(host) {
  const effect = "Their invitations are withdrawn. You will get no more, and share no new tables.";
  if (!(await confirmed(`Block ${host}?`, effect, "Block"))) return;
  await post("me/blocks/", { username: host });
  toast(`You have blocked ${host}.`);
}

const folded = (host, rows) =>
  h(
    "li.folded",
    h(
      "details",
      {
        open: unfolded.has(host),
        ontoggle: ({ target }) => (target.open ? unfolded.add(host) : unfolded.delete(host)),
      },
      h("summary", { "data-key": `folded-${host}` }, `And ${rows.length} more from ${host}`),
      h("ul.rows", rows),
    ),
    action(".small", "Block", () => block(host), { "aria-label": `Block ${host}` }),
  );

/** `games` is newest first, and `draw` makes the row of one. */
export function byHost(games, draw) {
  const hosts = [...new Set(games.map((game) => game.host))];
  return hosts.map((host) => {
    const [newest, ...rest] = games.filter((game) => game.host === host).map(draw);
    return [newest, rest.length > 0 && folded(host, rest)];
  });
}
