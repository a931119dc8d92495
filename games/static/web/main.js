// Starts the client, and keeps up what surrounds every page.

import { inbox } from "./api/inbox.js";
import { connection } from "./api/live.js";
import { session } from "./api/session.js";
import { _ } from "./languages/gettext.js";
import { watchLanguage } from "./languages/switch.js";
import { watchNotices } from "./moderation/watch.js";
import { lookAfterPush } from "./notify/subscription.js";
import { pages, showPage } from "./router.js";
import { watchSite } from "./site/frame.js";
import { showNav } from "./site/navigation.js";
import { h, redraw } from "./ui/dom.js";
import { applyPreferences } from "./ui/preferences.js";

function showConnection() {
  redraw(
    document.getElementById("connection"),
    connection.lost,
    () => connection.lost && h("p.toast.offline", _("Connection lost. Reconnecting…")),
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
watchLanguage();
watchSite();
start();
