// Shows the page that the address names. Routes live in the hash, which no server or log ever
// sees, so it can carry invite codes and the tokens from mail.

import { session } from "./api/session.js";
import { routes as clubRoutes } from "./clubs/routes.js";
import { routes as historyRoutes } from "./history/routes.js";
import { _ } from "./languages/gettext.js";
import { routes as loginRoutes } from "./login/routes.js";
import { routes as moderationRoutes } from "./moderation/routes.js";
import { homePage } from "./pages/home.js";
import { brokenLinkPage, missingPage, troublePage } from "./pages/trouble.js";
import { welcomePage } from "./pages/welcome.js";
import { routes as providerRoutes } from "./provider/routes.js";
import { routes as reviewRoutes } from "./review/routes.js";
import { routes as tournamentRoutes } from "./tournaments/routes.js";
import { closeDialogs } from "./ui/dialog.js";
import { fill } from "./ui/dom.js";
import { lazy } from "./ui/lazy.js";
import { titlePage } from "./ui/title.js";

const GAME = "/games/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})";
export const ROUTES = [
  ...clubRoutes,
  ...historyRoutes,
  ...loginRoutes,
  ...moderationRoutes,
  ...providerRoutes,
  ...reviewRoutes,
  ...tournamentRoutes,
  { path: /^$/, draw: homePage, title: "" },
  {
    path: /^\/new$/,
    draw: lazy(() => import("./pages/new-game.js"), "newGamePage"),
    title: _("Set up a table"),
  },
  {
    path: RegExp(`^${GAME}$`),
    draw: lazy(() => import("./pages/game.js"), "gamePage"),
    title: _("Table"),
  },
  {
    path: RegExp(`^${GAME}/replay$`),
    draw: lazy(() => import("./pages/replay.js"), "replayPage"),
    title: _("Replay"),
  },
  { path: /^\/games\//, draw: brokenLinkPage, title: _("Nothing here"), open: true },
  {
    path: /^\/shared\/([^/]+)$/,
    draw: lazy(() => import("./pages/replay.js"), "sharedPage"),
    title: _("Replay"),
    open: true,
  },
  {
    path: /^\/history$/,
    draw: lazy(() => import("./pages/history.js"), "historyPage"),
    title: _("History"),
  },
  {
    path: /^\/players\/([\w-]+)$/,
    draw: lazy(() => import("./pages/history.js"), "historyPage"),
    title: _("Player"),
  },
  {
    path: /^\/leaderboard$/,
    draw: lazy(() => import("./pages/leaderboard.js"), "leaderboardPage"),
    title: _("Leaderboard"),
  },
  {
    path: /^\/settings$/,
    draw: lazy(() => import("./pages/settings.js"), "settingsPage"),
    title: _("Settings"),
  },
  {
    path: /^\/rules$/,
    draw: lazy(() => import("./pages/rules.js"), "rulesPage"),
    title: _("How to play"),
    open: true,
  },
  {
    path: /^\/reset$/,
    draw: lazy(() => import("./pages/mail-links.js"), "forgotPage"),
    title: _("Reset your password"),
    open: true,
  },
  {
    path: /^\/reset\/(.+)$/,
    draw: lazy(() => import("./pages/mail-links.js"), "resetPage"),
    title: _("Reset your password"),
    open: true,
  },
  {
    path: /^\/confirm\/(.+)$/,
    draw: lazy(() => import("./pages/mail-links.js"), "confirmPage"),
    title: _("Confirm your address"),
    open: true,
  },
  {
    path: /^\/unsubscribe\/(.+)$/,
    draw: lazy(() => import("./pages/mail-links.js"), "unsubscribePage"),
    title: _("Unsubscribe"),
    open: true,
  },
  { path: /^/, draw: missingPage, title: _("Nothing here"), open: true },
];

/** Sends "load" when a page is shown, unless it is an error. */
export const pages = new EventTarget();

const main = document.getElementById("page");
let visit = null;

function decoded(text) {
  try {
    return text && decodeURIComponent(text);
  } catch {
    return text;
  }
}

function resolve() {
  const [address, search] = location.hash.slice(1).split("?");
  const path = address.replace(/\/$/, "");
  const route = ROUTES.find((each) => each.path.test(path));
  return {
    ...(route.open || session.token ? route : { draw: welcomePage, title: "" }),
    id: decoded(path.match(route.path)[1]),
    query: new URLSearchParams(search),
  };
}

function present(element, title) {
  const first = !main.querySelector("h1");
  fill(main, element);
  main.inert = false;
  titlePage(title);
  if (first) return;
  // As after a real page load, a screen reader starts from the top. An open dialog keeps the focus.
  scrollTo(0, 0);
  const heading = main.querySelector("h1");
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}

/**
 * A page is a function of {id, query, signal, reload, fail} that gives an element.
 * `signal` is aborted when the player moves on, and `fail(error)` puts an error in its place.
 */
export async function showPage() {
  visit?.abort();
  closeDialogs();
  const { signal } = (visit = new AbortController());
  const { draw, title, id, query } = resolve();
  const fail = (error) => !signal.aborted && showTrouble(error);
  main.inert = true;
  try {
    const element = await draw({
      id,
      query,
      signal,
      reload: () => signal.aborted || showPage(),
      fail,
    });
    if (signal.aborted) return;
    present(element, title);
    pages.dispatchEvent(new Event("load"));
  } catch (error) {
    fail(error);
  }
}

function showTrouble(error) {
  visit.abort();
  closeDialogs();
  visit = new AbortController();
  present(troublePage(error, { reload: showPage, signal: visit.signal }), "");
}
