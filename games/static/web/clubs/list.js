// @ts-check
// The player's clubs.

import { getAll } from "../api/client.js";
import { _ } from "../languages/gettext.js";
import { h } from "../ui/dom.js";
import { openButton } from "./tables.js";
import { clubLink, facts } from "./words.js";

const NONE = _(
  "A club is for the people that you play with week after week. It has its own tables, tournaments and standings, which nobody else sees. Start one and share its link, or ask a member for the link to theirs.",
);

/** @param {Schemas["Club"]} club */
const row = (club) =>
  h(
    "li.game-row",
    h("div.about", clubLink(club), h("p", facts(club))),
    h("div.row", openButton(club, ".small")),
  );

export async function listPage() {
  const clubs = await getAll("clubs/", {});
  return h(
    "div.page.medium",
    h(
      "div.spread",
      h("h1", _("Your clubs")),
      h("a.button.primary", { href: "#/clubs/new" }, _("Start a club")),
    ),
    clubs.length ? h("section.panel", h("ul.rows", clubs.map(row))) : h("p.panel", NONE),
  );
}
