// @ts-check
// One club, kept current for as long as it is on show.

import { pause } from "../api/pause.js";
import { _, ngettext, pgettext } from "../languages/gettext.js";
import { postBoard } from "../posts/board.js";
import { summary } from "../table/rules.js";
import { h, redraw } from "../ui/dom.js";
import { LiveList } from "../ui/paged.js";
import { adminControls, exits, invitation } from "./controls.js";
import { invitationPage, readClub } from "./link.js";
import { standings } from "./standings.js";
import { openButton, tableRow, tournamentRow } from "./tables.js";
import { facts } from "./words.js";

const REFRESH_MS = 10_000;

/** @param {Schemas["Club"]} club */
const heading = (club) => [
  h("p.muted", h("a", { href: `#/clubs/${club.id}/members` }, facts(club))),
  club.description && h("p.typed-text", club.description),
];

/** @param {Schemas["Club"]} club */
const starters = (club) => [
  h(
    "div.row",
    openButton(club, ".primary"),
    h("a.button", { href: `#/new?club=${club.id}` }, _("Set up a table")),
    h("a.button", { href: `#/tournaments/new?club=${club.id}` }, _("Announce a tournament")),
  ),
  h(
    "p.hint",
    ngettext("{count} seat", "{count} seats", club.game.players),
    " · ",
    summary(club.game),
  ),
];

/**
 * A list that is hidden while it is empty.
 * @template Item
 * @param {string} title
 * @param {LiveList} list
 * @param {(item: Item) => Element} row
 */
function section(title, list, row) {
  const element = h("section.panel.stack", { hidden: true });
  async function load() {
    const page = await list.load();
    element.hidden = !page.results.length;
    redraw(element, page, () => [
      h("h2", title),
      h("ul.rows", page.results.map(row)),
      page.more && list.moreButton(load),
    ]);
  }
  return { element, load };
}

/** @param {string} id */
function lists(id) {
  /** @type {(title: string, status: string, step: number) => ReturnType<typeof section>} */
  const games = (title, status, step) =>
    section(title, new LiveList(`clubs/${id}/games/`, { status }, step), tableRow);
  const cups = new LiveList(`clubs/${id}/tournaments/`, { standings: false }, 5);
  return {
    waiting: games(_("Open tables"), "waiting", 10),
    running: games(pgettext("list of games", "Being played"), "active", 5),
    finished: games(_("Past games"), "finished", 3),
    tournaments: section(_("Tournaments"), cups, tournamentRow),
  };
}

/** @param {import("./words.js").Page} page */
export async function clubPage({ id, query, signal, fail }) {
  const first = await readClub(id, query.get("invite_code"));
  if (!first.you) return invitationPage(first, query.get("invite_code"));
  const [name, head] = [h("h1.club-name"), h("div")];
  const [start, side] = [h("div.stack"), h("div.stack")];
  const [posts, board] = [postBoard(`clubs/${id}/posts/`), standings(id)];
  const { waiting, running, finished, tournaments } = lists(id);

  /** @param {Schemas["Club"]} club */
  async function show(club) {
    name.textContent = club.name;
    redraw(head, club, () => heading(club));
    redraw(start, club.game, () => starters(club));
    redraw(side, club, () => [
      invitation(club, refresh),
      adminControls(club, posts.write),
      exits(club),
    ]);
    const parts = [posts, board, waiting, running, finished, tournaments];
    await Promise.all(parts.map((part) => part.load()));
  }

  const refresh = async () => show(await readClub(id));

  async function follow() {
    for (;;) {
      await pause(REFRESH_MS, signal);
      if (signal.aborted) return;
      if (document.hidden) continue;
      await refresh().catch((error) => error.passing || error.status === 429 || fail(error));
    }
  }

  await show(first);
  follow();
  return h(
    "div.page",
    h("div.page-head", name, head),
    start,
    h(
      "div.columns",
      h("div.stack", posts.element, waiting.element, tournaments.element, board.element),
      h("div.stack", running.element, finished.element, side),
    ),
  );
}
