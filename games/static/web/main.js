// Starts the client, and keeps up what surrounds every page.

import { inbox } from "./api/inbox.js";
import { connection } from "./api/live.js";
import { session } from "./api/session.js";
import { watchNotices } from "./moderation/watch.js";
import { lookAfterPush } from "./notify/subscription.js";
import { pages, showPage } from "./router.js";
import { watchSite } from "./site/frame.js";
import { h, redraw, spoken } from "./ui/dom.js";
import { applyPreferences } from "./ui/preferences.js";

const PLAYER_LINKS = [
  ["#/", "Play"],
  ["#/clubs", "Clubs"],
  ["#/tournaments", "Events"],
  ["#/history", "History"],
  ["#/leaderboard", "Leaders"],
  ["#/settings", "Settings"],
];
const VISITOR_LINKS = [
  ["#/", "Play"],
  ["#/rules", "How to play"],
];

function showNav() {
  const here = location.hash.split("?")[0] || "#/";
  const turns = inbox.waiting.length;
  const links = session.token ? PLAYER_LINKS : VISITOR_LINKS;
  redraw(document.getElementById("nav"), [here, turns, links], () =>
    links.map(([href, label]) =>
      h(
        "a",
        { href, "aria-current": href === here ? "page" : null, "data-key": href },
        label,
        href === "#/" && turns > 0 && h("span.due-count", turns, spoken(" waiting for you")),
      ),
    ),
  );
}

function showConnection() {
  redraw(
    document.getElementById("connection"),
    connection.lost,
    () => connection.lost && h("p.toast.offline", "Connection lost. Reconnecting…"),
  );
}

function watchInbox(signal) {
  inbox.watch(signal, async () => {
    // The stream is refused after a suspension, and the page, loaded again, says why.
    await showPage();
    // Only a later page counts: some load during a suspension too, and would do so in a loop.
    pages.addEventListener("load", () => watchInbox(signal), { once: true, signal });
  });
}

let login = null;

function start() {
  login?.abort();
  login = new AbortController();
  showNav();
  showPage();
  if (!session.token) return;
  watchInbox(login.signal);
  watchNotices(login.signal);
}

addEventListener("hashchange", () => {
  showNav();
  showPage();
});
inbox.addEventListener("change", showNav);
connection.addEventListener("change", showConnection);
session.onChange(start);
pages.addEventListener("load", () => dispatchEvent(new Event("firstpage")), { once: true });
applyPreferences();
lookAfterPush();
watchSite();
start();
