import { get } from "../api/client.js";
import { h } from "../ui/dom.js";
import { paged } from "../ui/paged.js";
import { count } from "../ui/words.js";
import { format, progress } from "./words.js";

const SECTIONS = [
  ["Yours", { mine: true }],
  ["Open to join", { mine: false, status: "waiting" }],
  ["Being played", { mine: false, status: "active" }],
  ["Finished", { mine: false, status: "finished" }],
];

const row = (tournament) =>
  h(
    "li.game-row",
    h(
      "div.about",
      h("a.tournament-name", { href: `#/tournaments/${tournament.id}` }, tournament.name),
      h("p", `${progress(tournament)} · ${count(tournament.entrants, "entrant")}`),
      h("p.hint", format(tournament)),
    ),
    tournament.you && tournament.you.state !== "playing" && h("span.tag", tournament.you.state),
    tournament.visibility === "private" && h("span.tag", tournament.club ? "club" : "private"),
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
      h("h1", "Tournaments"),
      h("a.button.primary", { href: "#/tournaments/new" }, "Announce a tournament"),
    ),
    sections.some(Boolean)
      ? sections.filter(Boolean)
      : h("p.panel", "There is none yet. Announce one and share its link, and it runs itself."),
  );
}
