// A player's games that are over, with filters that live in the address.

import { get, send, withQuery } from "../api/client.js";
import { _, pgettext } from "../languages/gettext.js";
import { gameRow } from "../pages/game-row.js";
import { action, download } from "../ui/buttons.js";
import { fill, h } from "../ui/dom.js";
import { USERNAME, field, form, select, submit } from "../ui/forms.js";
import { explain } from "../ui/notices.js";
import { paged } from "../ui/paged.js";
import { versusPanel } from "./ratings.js";

const OUTCOMES = [
  ["", pgettext("result of a game", "Any")],
  ["won", pgettext("result of a game", "Won")],
  ["tied", _("Tied for first")],
  ["lost", pgettext("result of a game", "Lost")],
  ["aborted", pgettext("a game", "Called off")],
];

// The dates are the player's own, so each is sent as an instant.
const instant = (date, time) => date && new Date(`${date}T${time}`).toISOString();

const toQuery = ({ outcome, opponent, since, until }, own) => ({
  order: "finished",
  seated: own || null,
  status: outcome === "aborted" ? outcome : null,
  result: outcome === "aborted" ? null : outcome,
  opponent: opponent.trim(),
  finished_since: instant(since, "00:00:00"),
  finished_until: instant(until, "23:59:59.999"),
});

const replayLink = (game) =>
  game.status === "finished" &&
  h(
    "a.button.small",
    { href: `#/games/${game.id}/replay` },
    pgettext("watch a game again", "Replay"),
  );

function listing(username, page) {
  if (!page.results.length) return h("p.muted", _("No games to show."));
  const rows = h("ul.rows");
  return [rows, paged(rows, page, (game) => gameRow(game, username, replayLink(game)))];
}

async function saveCsv(values) {
  const response = await send("GET", withQuery("me/games.csv", toQuery(values, true)));
  download("crazy-eights-games.csv", await response.blob());
}

/** `query` is the address's, and gives the filters to begin with. */
export async function pastGames(username, own, query, signal) {
  const results = h("div.stack");

  async function search(values) {
    const path = own ? "me/games/" : `users/${username}/games/`;
    const page = await get(path, { ...toQuery(values, own), limit: 20 });
    const other = values.opponent.trim();
    const record =
      other &&
      other.toLowerCase() !== username.toLowerCase() &&
      (await get(`users/${username}/versus/${other}/`));
    if (signal.aborted) return;
    history.replaceState(null, "", withQuery(location.hash.split("?")[0], values));
    fill(
      results,
      record && versusPanel(own ? null : username, other, record),
      listing(username, page),
    );
  }

  const date = (label, name) =>
    field(label, name, { type: "date", max: "9999-12-30", value: query.get(name) });
  const filters = form(
    search,
    h(
      "div.filters",
      select(_("Result"), "outcome", OUTCOMES, query.get("outcome") ?? ""),
      field(_("Opponent"), "opponent", {
        ...USERNAME,
        required: false,
        value: query.get("opponent"),
      }),
      date(pgettext("first date", "From"), "since"),
      date(pgettext("last date", "To"), "until"),
      submit(pgettext("button", "Filter"), ""),
    ),
  );
  const typed = () => Object.fromEntries(new FormData(filters));
  // The list is filtered first, so that the file has what the page shows.
  const save = () => filters.reportValidity() && search(typed()).then(() => saveCsv(typed()));
  await search(typed()).catch((problem) => {
    // An old address may name someone who has gone.
    if (problem.code !== "invalid") throw problem;
    fill(results, h("p.error", explain(problem)));
  });
  return h(
    "section.panel.stack",
    h("div.spread", h("h2", _("Past games")), own && action(".small", _("Save as CSV"), save)),
    filters,
    results,
  );
}
