// My games, the ones that wait on me first, and the lobby.

import { get, postOnce } from "../api/client.js";
import { join, playBots } from "../api/games.js";
import { inbox, isMyTurn, openGames } from "../api/inbox.js";
import { pause } from "../api/pause.js";
import { session } from "../api/session.js";
import { fan } from "../cards/faces.js";
import { action } from "../ui/buttons.js";
import { h, redraw } from "../ui/dom.js";
import { paged } from "../ui/paged.js";
import { gameRow } from "./game-row.js";

const LOBBY_MS = 10_000;
const SETTLE_MS = 400;

const row = (game, ...buttons) => gameRow(game, session.username, ...buttons);
const visit = (game) => (location.hash = `#/games/${game.id}`);
const byDeadline = (a, b) => Date.parse(a.round.deadline) - Date.parse(b.round.deadline);

const dealNow = async () => visit(await playBots(["easy", "medium", "medium"]));

const joinButton = (game, label) =>
  action(".small.primary", label, async () => visit(await join(game.id)), {
    "data-key": `join-${game.id}`,
  });

const invitation = (game) =>
  row(
    game,
    joinButton(game, "Accept"),
    action(".small", "Decline", () => postOnce(`games/${game.id}/leave/`), {
      "data-key": `decline-${game.id}`,
    }),
  );

const group = (selector, title, rows) =>
  rows.length > 0 &&
  h(
    `section.panel${selector}`,
    h("h2", title, " ", h("span.tag", rows.length)),
    h("ul.rows", rows),
  );

function myGames(games) {
  if (!games.length) {
    return h(
      "section.panel.stack",
      h("h2", "Your games"),
      h("p.muted", "None yet. Games that wait for your move will be listed here first."),
    );
  }
  return [
    group(
      ".due",
      "Your turn",
      games
        .filter(isMyTurn)
        .sort(byDeadline)
        .map((game) => row(game)),
    ),
    group(".invitations", "Invitations", games.filter((game) => game.invited).map(invitation)),
    group(
      "",
      "Waiting for others",
      games.filter((game) => !game.invited && !isMyTurn(game)).map((game) => row(game)),
    ),
  ];
}

function lobby(page) {
  const joinable = (game) =>
    !game.you && !game.invited && game.seats.some((seat) => seat.state === "open");
  const rows = h("ul.rows");
  const more = paged(rows, page, (game) =>
    joinable(game) ? row(game, joinButton(game, "Join")) : "",
  );
  return [
    rows.children.length === 0 &&
      !page.next &&
      h(
        "p.muted",
        "Nobody is looking for players just now. Set up a table, and it shows here for others.",
      ),
    rows,
    more,
  ];
}

const hero = () =>
  h(
    "section.hero",
    h(
      "div.stack",
      h("h1", `Hello, ${session.username}`),
      h(
        "p",
        "Deal a game now, or set up a table and play a turn whenever you have a minute. ",
        h("a", { href: "#/rules" }, "How to play"),
      ),
      h(
        "div.row",
        action(".primary", "Play against bots", dealNow),
        h("a.button", { href: "#/new" }, "Set up a table"),
      ),
    ),
    fan(["JC", "QD", "KS", "8H"]),
  );

export async function homePage({ signal }) {
  const [mine, tables] = [h("div.stack"), h("div.stack")];
  let changed = new AbortController();
  inbox.addEventListener("change", () => changed.abort(), { signal });

  async function refresh() {
    const [games, page] = await Promise.all([openGames(), get("games/", { status: "waiting" })]);
    redraw(mine, games, () => myGames(games));
    redraw(tables, page, () => lobby(page));
  }

  async function keepFresh() {
    while (!signal.aborted) {
      await pause(LOBBY_MS, signal, changed.signal);
      // A round of bot moves is one refresh, not one each.
      await pause(SETTLE_MS, signal);
      const due = changed.signal.aborted || !document.hidden;
      changed = new AbortController();
      // The inbox's stream reports a lost connection, and the next round tries again.
      if (due && !signal.aborted) await refresh().catch(() => {});
    }
  }

  await refresh();
  keepFresh();
  return h(
    "div.page",
    hero(),
    h("div.columns", mine, h("section.panel.stack.lobby", h("h2", "Open tables"), tables)),
  );
}
