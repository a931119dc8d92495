// Rated players: the established, ranked, and then the provisional.

import { get } from "../api/client.js";
import { session } from "../api/session.js";
import { _, pgettext } from "../languages/gettext.js";
import { avatar } from "../table/avatar.js";
import { h } from "../ui/dom.js";
import { paged } from "../ui/paged.js";
import { playerName } from "../ui/player.js";
import { number } from "../ui/words.js";

const row = (player) =>
  h(
    "tr",
    { class: player.username === session.username && "mine" },
    !player.provisional && h("td.rank", h("span.place", { "data-rank": player.rank }, player.rank)),
    h("th", { scope: "row" }, h("span.person", avatar(player), playerName(player, { link: true }))),
    h("td", h("b", player.rating)),
    h("td.games", number(player.rated_games)),
  );

function board(page, title, hint) {
  if (!page.results.length) return null;
  const column = (selector, name) => h(selector, { scope: "col" }, name);
  const body = h("tbody");
  const head = h(
    "tr",
    !page.results[0].provisional && column("th.rank", pgettext("place in standings", "Rank")),
    column("th.who", _("Player")),
    column("th", _("Rating")),
    column("th.games", _("Games")),
  );
  return h(
    "section.panel.stack.gauge",
    h("div.page-head", h("h2", title), hint && h("p.hint", hint)),
    h("table.board", h("thead", head), body),
    paged(body, page, row),
  );
}

const tab = (href, label, current) => h("a", { href, "aria-current": current || null }, label);

export async function leaderboardPage({ query }) {
  const bots = query.has("bots");
  const [established, provisional] = await Promise.all([
    get("leaderboard/", { bots, established: true }),
    get("leaderboard/", { bots, provisional: true }),
  ]);
  const boards = [
    board(established, pgettext("players with such a rating", "Established")),
    board(
      provisional,
      pgettext("players with such a rating", "Provisional"),
      _("Ranked after 5 rated games with a finished round, against 3 or more different people."),
    ),
  ];
  return h(
    "div.page.medium",
    h(
      "div.spread",
      h("div.page-head", h("h1", _("Leaderboard")), h("p.muted", _("Only rated games count."))),
      h(
        "nav.boards",
        { "aria-label": _("Leaderboards") },
        tab("#/leaderboard", _("People"), !bots),
        tab("#/leaderboard?bots", _("Bot accounts"), bots),
      ),
    ),
    boards.some(Boolean)
      ? boards
      : h(
          "div.panel.stack",
          h(
            "p",
            bots
              ? _("No bot account has finished a rated game yet.")
              : _("Nobody has finished a rated game yet."),
          ),
          !bots && h("div.row", h("a.button.primary", { href: "#/new" }, _("Set up a table"))),
        ),
  );
}
