// My games, the ones that wait on me first, then the lobby and games to watch.

import { get, getAll } from "../api/client.js";
import { hasOpenSeat, join, playBots } from "../api/games.js";
import { inbox, isMyTurn } from "../api/inbox.js";
import { pause } from "../api/pause.js";
import { session } from "../api/session.js";
import { fan } from "../cards/faces.js";
import { offerToKeep } from "../guests/offer.js";
import { byHost, declineButton } from "../history/invitations.js";
import { matchButton, matchTerms } from "../history/quick-match.js";
import { _, isolated, ngettext, pgettext, rich } from "../languages/gettext.js";
import { action } from "../ui/buttons.js";
import { h, redraw } from "../ui/dom.js";
import { explain, toast } from "../ui/notices.js";
import { LiveList } from "../ui/paged.js";
import { confirmReminder } from "./address.js";
import { gameRow } from "./game-row.js";

const LOBBY_MS = 10_000;
const SETTLE_MS = 400;
const SIZES = [2, 3, 4, 5, 6, 7, 8].map((n) => [n, ngettext("{count} seat", "{count} seats", n)]);
const LOBBY_FILTERS = [
  ["players", _("Seats"), [["", _("Any size")], ...SIZES]],
  [
    "rated",
    _("Rating"),
    [
      ["", pgettext("kind of table", "Rated or not")],
      [true, pgettext("kind of table", "Rated")],
      [false, pgettext("kind of table", "Unrated")],
    ],
  ],
];

const row = (game, ...buttons) => gameRow(game, session.username, ...buttons);
const visit = (game) => (location.hash = `#/games/${game.id}`);
const byDeadline = (a, b) => Date.parse(a.round.deadline) - Date.parse(b.round.deadline);
const isOthers = (game) => !game.you && !game.invited;
const isJoinable = (game) => isOthers(game) && hasOpenSeat(game);

const dealNow = async () => visit(await playBots(["easy", "medium", "medium"]));

const joinButton = (game, label) =>
  action(".small.primary", label, async () => visit(await join(game.id)), {
    "data-key": `join-${game.id}`,
  });

const invitation = (game) => row(game, joinButton(game, _("Accept")), declineButton(game));
const openTable = (game) => row(game, joinButton(game, pgettext("a table", "Join")));
const liveGame = (game) =>
  row(game, h("a.button.small", { href: `#/games/${game.id}` }, _("Watch")));

const group = (selector, title, number, rows, more) =>
  rows.length > 0 &&
  h(
    `section.panel${selector}`,
    h("h2", title, " ", h("span.tag", number)),
    h("ul.rows", rows),
    more,
  );

function myGames(games, invited, moreInvitations) {
  if (!games.length && !invited.results.length) {
    return h(
      "section.panel.stack",
      h("h2", _("Your games")),
      h(
        "p.muted",
        rich(_("None in play. Games that have ended are in your <link>history</link>."), {
          link: (words) => h("a", { href: "#/history" }, words),
        }),
      ),
    );
  }
  const rows = (some) => [some.length, some.map((game) => row(game))];
  return [
    group(".due", _("Your turn"), ...rows(games.filter(isMyTurn).sort(byDeadline))),
    group(
      ".invitations",
      _("Invitations"),
      `${invited.results.length}${invited.more ? "+" : ""}`,
      byHost(invited.results, invitation),
      invited.more && moreInvitations,
    ),
    group("", _("Waiting for others"), ...rows(games.filter((game) => !isMyTurn(game)))),
  ];
}

function lobby(page, { players, rated }, more) {
  const none =
    players || rated
      ? _("No open table is of that kind.")
      : _(
          "Nobody is looking for players just now. Try Quick match, and whoever comes next joins you.",
        );
  if (!page.results.length && !page.more) return h("p.muted", none);
  return [h("ul.rows", page.results.map(openTable)), page.more && more];
}

const gamesToWatch = (page, more) =>
  page.results.length > 0 &&
  h(
    "section.panel.stack.watching",
    h("h2", _("Games to watch")),
    h("ul.rows", page.results.map(liveGame)),
    page.more && more,
  );

function lobbyFilters(list, refresh) {
  const choose = ({ target }) => {
    list.query[target.name] = target.value;
    refresh().catch((error) => toast(explain(error)));
  };
  const filter = ([name, label, options]) =>
    h(
      "select",
      { name, "aria-label": label, onchange: choose },
      options.map(([value, text]) => h("option", { value: String(value) }, text)),
    );
  return h("div.row.narrowing", LOBBY_FILTERS.map(filter));
}

const hero = (me) =>
  h(
    "section.hero",
    h(
      "div.stack",
      h(
        "h1",
        _("Hello, {name}", { name: me.display_name ? isolated(me.display_name) : me.username }),
      ),
      h(
        "p",
        _("Deal a game now, or play a turn whenever you have a minute."),
        " ",
        h("a", { href: "#/rules" }, _("How to play")),
      ),
      h(
        "div.row",
        matchButton(),
        action("", _("Play against bots"), dealNow),
        h("a.button", { href: "#/new" }, _("Set up a table")),
      ),
      matchTerms(),
    ),
    fan(["JC", "QD", "KS", "8H"]),
  );

/** Their code is fetched only for those who are in a club. */
async function myClubs(signal) {
  const clubs = await getAll("clubs/");
  return clubs.length > 0 && (await import("../clubs/overview.js")).overview(clubs, signal);
}

export async function homePage({ signal }) {
  const [mine, tables, watching] = [h("div.stack"), h("div.stack"), h("div.watch")];
  // Apart from my games, so that no number of invitations can crowd those out.
  const invitations = new LiveList("me/games/", { status: "waiting", seated: false }, 25);
  const waiting = new LiveList("games/", { status: "waiting" }, 10);
  const running = new LiveList("games/", { status: "active" }, 4);
  let changed = new AbortController();
  let refreshes = 0;
  let shown = [];
  inbox.addEventListener("change", () => changed.abort(), { signal });

  async function refresh() {
    const number = ++refreshes;
    const [games, invited, open, live] = await Promise.all([
      getAll("me/games/", { status: "waiting,active", seated: true }),
      invitations.load(),
      waiting.load(isJoinable),
      running.load(isOthers),
    ]);
    if (number !== refreshes) return;
    shown = [...games, ...invited.results];
    redraw(mine, [games, invited], () => myGames(games, invited, invitations.moreButton(refresh)));
    const { query } = waiting;
    redraw(tables, [open, query], () => lobby(open, query, waiting.moreButton(refresh)));
    redraw(watching, live, () => gamesToWatch(live, running.moreButton(refresh)));
  }

  async function keepFresh() {
    while (!signal.aborted) {
      await pause(LOBBY_MS, signal, changed.signal);
      // A round of bot moves is one refresh, not one each.
      await pause(SETTLE_MS, signal);
      // The inbox's first news is of the games that the page has just fetched.
      const due = changed.signal.aborted ? !inbox.agreesWith(shown) : !document.hidden;
      changed = new AbortController();
      // The inbox's stream reports a lost connection, and the next round tries again.
      if (due && !signal.aborted) await refresh().catch(() => {});
    }
  }

  const [me, clubs] = await Promise.all([get("me/"), myClubs(signal), refresh()]);
  const reminder = await confirmReminder(me, signal);
  keepFresh();
  const open = h(
    "section.panel.stack.lobby",
    h("div.spread", h("h2", _("Open tables")), lobbyFilters(waiting, refresh)),
    tables,
  );
  const others = h("div.stack", clubs, open, watching);
  return h("div.page", hero(me), reminder, offerToKeep(me), h("div.columns", mine, others));
}
