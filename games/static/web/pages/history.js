// A player's statistics and past games: my own history, and anyone's profile.

import { get, withQuery } from "../api/client.js";
import { session } from "../api/session.js";
import { avatar } from "../table/avatar.js";
import { blockedNames, safetyButtons } from "../table/safety.js";
import { fill, h } from "../ui/dom.js";
import { USERNAME, field, form, select, submit } from "../ui/forms.js";
import { paged } from "../ui/paged.js";
import { day } from "../ui/words.js";
import { gameRow } from "./game-row.js";

const OUTCOMES = [
  ["", "Any"],
  ["won", "Won"],
  ["lost", "Lost"],
  ["aborted", "Called off"],
];

function statistics({ rating, stats }) {
  const figures = [
    ["Games", stats.games],
    ["Wins", stats.wins],
    ["Win rate", stats.games ? `${Math.round((100 * stats.wins) / stats.games)}%` : "–"],
    ["Rating", rating === null ? "–" : String(rating)],
    ["Rounds won", stats.rounds_won],
    ["Points", stats.points],
    ["Rated games", stats.rated_games],
    ["Forfeits", stats.forfeits],
  ];
  return h(
    "dl.figures",
    figures.map(([name, value]) => h("div", h("dt", name), h("dd", value.toLocaleString()))),
  );
}

// The dates are the player's own, so each is sent as an instant.
const instant = (date, time) => date && new Date(`${date}T${time}`).toISOString();

function toQuery({ outcome, opponent, since, until }) {
  return {
    status: outcome === "aborted" ? "aborted" : outcome ? "finished" : "finished,aborted",
    result: outcome === "aborted" ? null : outcome,
    opponent: opponent?.trim(),
    since: instant(since, "00:00:00"),
    until: instant(until, "23:59:59.999"),
  };
}

function pastGames(username, page) {
  if (!page.results.length) return h("p.muted", "No games to show.");
  const rows = h("ul.rows");
  const replay = (game) =>
    game.status === "finished" &&
    h("a.button.small", { href: `#/games/${game.id}/replay` }, "Replay");
  return [rows, paged(rows, page, (game) => gameRow(game, username, replay(game)))];
}

export async function historyPage({ id = session.username }) {
  const own = id.toLowerCase() === session.username.toLowerCase();
  const search = (values) =>
    get(own ? "me/games/" : `users/${id}/games/`, { ...toQuery(values), limit: 20 });
  const [player, first, blocked] = await Promise.all([
    get(`users/${id}/`),
    search({}),
    own || blockedNames(),
  ]);
  const { username } = player;
  const results = h("div.stack", pastGames(username, first));
  const filters = form(
    async (values) => fill(results, pastGames(username, await search(values))),
    h(
      "div.filters",
      select("Result", "outcome", OUTCOMES, ""),
      field("Opponent", "opponent", { ...USERNAME, required: false }),
      field("From", "since", { type: "date", max: "9999-12-30" }),
      field("To", "until", { type: "date", max: "9999-12-30" }),
      submit("Filter", ""),
    ),
  );
  return h(
    "div.page",
    h(
      "div.spread",
      h(
        "div.person.large",
        avatar(player),
        h("div", h("h1", username), h("p.muted", `Playing since ${day(player.joined_at)}`)),
      ),
      !own &&
        h(
          "div.row",
          h(
            "a.button.small.primary",
            { href: withQuery("#/new", { invite: username }) },
            "Invite to a game",
          ),
          safetyButtons(username, blocked),
        ),
    ),
    statistics(player),
    h("section.panel.stack", h("h2", "Past games"), filters, results),
  );
}
