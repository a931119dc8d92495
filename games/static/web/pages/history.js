// A player's statistics and past games: my own history, and anyone's profile.

import { get, withQuery } from "../api/client.js";
import { session } from "../api/session.js";
import { pastGames } from "../history/past-games.js";
import { ratingPanel, versusPanel } from "../history/ratings.js";
import { _ } from "../languages/gettext.js";
import { avatar } from "../table/avatar.js";
import { blockedNames, safetyButtons } from "../table/safety.js";
import { h } from "../ui/dom.js";
import { marks, plainName } from "../ui/player.js";
import { day, number, percent } from "../ui/words.js";

function statistics({ rating, provisional, stats }) {
  const figures = [
    [_("Games"), number(stats.games)],
    [_("Wins"), number(stats.wins)],
    [_("Win rate"), stats.games ? percent(stats.wins / stats.games) : "–"],
    [provisional && rating !== null ? _("Provisional rating") : _("Rating"), String(rating ?? "–")],
    [_("Rounds won"), number(stats.rounds_won)],
    [_("Points"), number(stats.points)],
    [_("Rated games"), number(stats.rated_games)],
    [_("Forfeits"), number(stats.forfeits)],
  ];
  const figure = ([name, value]) => h("div", h("dt", name), h("dd", value));
  return h("div.gauge", h("dl.figures", figures.map(figure)));
}

const heading = (player) =>
  h(
    "div.person.large",
    avatar(player),
    h(
      "div",
      h("div.row", h("h1", h("bdi", player.display_name ?? player.username)), marks(player)),
      player.display_name && h("p", h("bdi", `@${player.username}`)),
      h("p.muted", _("Playing since {date}", { date: day(player.joined_at) })),
    ),
  );

const approaches = (username, blocked) =>
  h(
    "div.row",
    h(
      "a.button.small.primary",
      { href: withQuery("#/new", { invite: username }) },
      _("Invite to a game"),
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
  const panels = [
    ratingPanel(player, changes),
    !own && versusPanel(null, plainName(player), record),
  ];
  return h(
    "div.page",
    h("div.spread", heading(player), !own && approaches(username, blocked)),
    statistics(player),
    panels.some(Boolean) && h("div.columns", panels),
    games,
  );
}
