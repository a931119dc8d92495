import { get } from "../api/client.js";
import { _, pgettext } from "../languages/gettext.js";
import { h } from "../ui/dom.js";
import { paged } from "../ui/paged.js";
import { format, progressAndSize, whyOut } from "./words.js";

const SECTIONS = [
  [pgettext("list of tournaments", "Yours"), { mine: true }],
  [pgettext("list of tournaments", "Open to join"), { mine: false, status: "waiting" }],
  [pgettext("list of tournaments", "Being played"), { mine: false, status: "active" }],
  [pgettext("list of tournaments", "Finished"), { mine: false, status: "finished" }],
];

const KINDS = {
  club: pgettext("kind of tournament", "club"),
  private: pgettext("kind of tournament", "private"),
};

const row = (tournament) =>
  h(
    "li.game-row",
    h(
      "div.about",
      h("a.tournament-name", { href: `#/tournaments/${tournament.id}` }, tournament.name),
      h("p", progressAndSize(tournament)),
      h("p.hint", format(tournament)),
    ),
    tournament.you && whyOut(tournament.you) && h("span.tag", whyOut(tournament.you)),
    tournament.visibility === "private" &&
      h("span.tag", tournament.club ? KINDS.club : KINDS.private),
  );

function section(title, page) {
  const rows = h("ul.rows");
  return h("section.panel", h("h2", title), rows, paged(rows, page, row));
}

export async function listPage() {
  const pages = await Promise.all(
    SECTIONS.map(([, query]) => get("tournaments/", { limit: 10, standings: false, ...query })),
  );
  const sections = pages.map((page, at) => page.results.length && section(SECTIONS[at][0], page));
  return h(
    "div.page.medium",
    h(
      "div.spread",
      h("h1", _("Tournaments")),
      h("a.button.primary", { href: "#/tournaments/new" }, _("Announce a tournament")),
    ),
    sections.some(Boolean)
      ? sections.filter(Boolean)
      : // Translators: of tournaments.
        h("p.panel", _("There is none yet. Announce one and share its link, and it runs itself.")),
  );
}
