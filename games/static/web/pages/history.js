// A player's statistics and past games: my own history, and anyone's profile.

import { get, withQuery } from "../api/client.js";
import { session } from "../api/session.js";
import { pastGames } from "../history/past-games.js";
import { ratingPanel, versusPanel } from "../history/ratings.js";
import { avatar } from "../table/avatar.js";
import { blockedNames, safetyButtons } from "../table/safety.js";
import { h } from "../ui/dom.js";
import { marks, plainName } from "../ui/player.js";
import { day } from "../ui/words.js";

function statistics({ rating, provisional, stats }) {
  const figures = [
    ["Games", stats.games],
    ["Wins", stats.wins],
    ["Win rate", stats.games ? `${Math.round((100 * stats.wins) / stats.games)}%` : "–"],
    [provisional && rating !== null ? "Provisional rating" : "Rating", String(rating ?? "–")],
    ["Rounds won", stats.rounds_won],
    ["Points", stats.points],
    ["Rated games", stats.rated_games],
    ["Forfeits", stats.forfeits],
  ];
  const figure = ([name, value]) => h("div", h("dt", name), h("dd", value.toLocaleString()));
  return h("div.gauge", h("dl.figures", figures.map(figure)));
}

const heading = (player) =>
  h(
    "div.person.large",
    avatar(player),
    h(
      "div",
      h("div.row", h("h1", h("bdi", player.display_name ?? player.username)), marks(player)),
      player.display_name && h("p", `@${player.username}`),
      h("p.muted", `Playing since ${day(player.joined_at)}`),
    ),
  );

const approaches = (username, blocked) =>
  h(
    "div.row",
    h(
      "a.button.small.primary",
      { href: withQuery("#/new", { invite: username }) },
      "Invite to a game",
    ),
    safetyButtons(username, blocked),
  );

export async function historyPage({ id = session.username, query, signal }) {
  const own = id.toLowerCase() === session.username.toLowerCase();
  const player = await get(`users/${id}/`);
  const { username } = player;
  const [games, changes, record, blocked] = await Promise.all([
    pastGames(username, own, query, signal),
    get(`users/${username}/ratings/`, { limit: 100 }),
    own || get(`users/${session.username}/versus/${username}/`),
    own || blockedNames(),
  ]);
  const panels = [ratingPanel(player, changes), !own && versusPanel("You", plainName(player), record)];
  return h(
    "div.page",
    h("div.spread", heading(player), !own && approaches(username, blocked)),
    statistics(player),
    panels.some(Boolean) && h("div.columns", panels),
    games,
  );
}
