import { get } from "../api/client.js";
import { session } from "../api/session.js";
import { avatar, profileLink } from "../table/avatar.js";
import { h } from "../ui/dom.js";
import { paged } from "../ui/paged.js";

const row = (player) =>
  h(
    "tr",
    { class: player.username === session.username && "mine" },
    h("td", h("span.place", { "data-rank": player.rank }, player.rank)),
    h("th", { scope: "row" }, h("span.person", avatar(player), profileLink(player))),
    h("td", h("b", player.rating)),
    h("td", player.rated_games),
  );

function board(page) {
  const body = h("tbody");
  const head = h(
    "thead",
    h(
      "tr",
      ["Rank", "Player", "Rating", "Games"].map((name) => h("th", { scope: "col" }, name)),
    ),
  );
  return [h("table.board", head, body), paged(body, page, row)];
}

export async function leaderboardPage() {
  const page = await get("leaderboard/");
  return h(
    "div.page.medium",
    h(
      "div.page-head",
      h("h1", "Leaderboard"),
      h("p.muted", "Only rated games between people count."),
    ),
    h(
      "div.panel.stack",
      page.results.length
        ? board(page)
        : [
            h("p", "Nobody has finished a rated game yet."),
            h("div.row", h("a.button.primary", { href: "#/new" }, "Set up a table")),
          ],
    ),
  );
}
