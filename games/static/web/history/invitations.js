// Invitations on the home page: each host's newest, with their others folded away.

import { postOnce } from "../api/client.js";
import { _, ngettext } from "../languages/gettext.js";
import { block } from "../table/safety.js";
import { action } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";

const unfolded = new Set();

export const declineButton = (game) =>
  action(".small", _("Decline"), () => postOnce(`games/${game.id}/leave/`), {
    "data-key": `decline-${game.id}`,
  });

async function blockHost(host) {
  if (await block(host))
    toast(_("You have blocked {name}, and their invitations are withdrawn.", { name: host }));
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
      h(
        "summary",
        { "data-key": `folded-${host}` },
        // Translators: further invitations from one player.
        ngettext("And {count} more from {name}", "And {count} more from {name}", rows.length, {
          name: host,
        }),
      ),
      h("ul.rows", rows),
    ),
    action(".small", _("Block"), () => blockHost(host), {
      "aria-label": _("Block {name}", { name: host }),
    }),
  );

/** `games` is newest first, and `draw` makes the row of one. */
export function byHost(games, draw) {
  const hosts = [...new Set(games.map((game) => game.host))];
  return hosts.map((host) => {
    const [newest, ...rest] = games.filter((game) => game.host === host).map(draw);
    return [newest, rest.length > 0 && folded(host, rest)];
  });
}
