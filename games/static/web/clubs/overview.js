// @ts-check
// A member's clubs on Home, with what is going on in each.

import { get } from "../api/client.js";
import { pause } from "../api/pause.js";
import { _ } from "../languages/gettext.js";
import { h, redraw } from "../ui/dom.js";
import { isJoinable, openButton, tableRow, tournamentRow } from "./tables.js";
import { clubLink } from "./words.js";

const REFRESH_MS = 15_000;
const MOST_CLUBS = 5; // Each costs two requests a refresh. The others are only named.
const MOST_ROWS = 4;

/** @param {Schemas["Club"]} club */
async function goingOn(club) {
  const open = { status: "waiting,active", standings: false, limit: MOST_ROWS };
  const [tables, tournaments] = await Promise.all([
    get(`clubs/${club.id}/games/`, { status: "waiting", limit: 20 }),
    get(`clubs/${club.id}/tournaments/`, open),
  ]).catch((problem) => {
    if (problem.code !== "not_found") throw problem;
    return []; // The player has just been removed.
  });
  if (!tables) return [];
  // The player's own tables are listed among their games.
  const joinable = tables.results.filter(isJoinable).slice(0, MOST_ROWS);
  return [{ club, tables: joinable, tournaments: tournaments.results }];
}

/** @param {Awaited<ReturnType<typeof goingOn>>[number]} news */
const panel = ({ club, tables, tournaments }) =>
  h(
    "section.panel.stack.club",
    h("div.spread", h("h2", clubLink(club)), openButton(club, ".small")),
    tables.length + tournaments.length
      ? h("ul.rows", tables.map(tableRow), tournaments.map(tournamentRow))
      : h("p.muted", _("Nobody else has a table open just now.")),
  );

/** @param {Schemas["Club"][]} clubs */
const others = (clubs) =>
  clubs.length > 0 &&
  h(
    "section.panel",
    h("h2", _("Your other clubs")),
    h(
      "ul.rows",
      clubs.map((club) => h("li", clubLink(club))),
    ),
  );

/**
 * Gives an element that keeps itself current.
 * @param {Schemas["Club"][]} clubs
 * @param {AbortSignal} signal
 */
export async function overview(clubs, signal) {
  const element = h("div.stack");

  async function refresh() {
    const news = (await Promise.all(clubs.slice(0, MOST_CLUBS).map(goingOn))).flat();
    redraw(element, news, () => [news.map(panel), others(clubs.slice(MOST_CLUBS))]);
  }

  async function keepFresh() {
    for (;;) {
      await pause(REFRESH_MS, signal);
      if (signal.aborted) return;
      // The inbox's stream reports a lost connection, and the next round tries again.
      if (!document.hidden) await refresh().catch(() => {});
    }
  }

  await refresh();
  keepFresh();
  return element;
}
