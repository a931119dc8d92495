// Looks for new notices. A warning or a changed name stays in the way until it is acknowledged.

import { get, getAll } from "../api/client.js";
import { session } from "../api/session.js";
import { _, ngettext, rich } from "../languages/gettext.js";
import { action } from "../ui/buttons.js";
import { fill, h } from "../ui/dom.js";
import { quote } from "./appeal.js";
import { GRAVE, acknowledge, useName } from "./notices.js";

const EVERY_MS = 60_000;
// The notices' own page says more, and a table has no room to spare.
const NO_BAR = /^#\/(notices|games\/)/;

/** Resolves once the notice is acknowledged. Neither Escape nor another page gets rid of it. */
function insist(notice, signal) {
  return new Promise((resolve) => {
    const renamed = notice.kind === "renamed";
    const done = async () => {
      await acknowledge(notice);
      element.remove();
      if (renamed) location.hash = "#/notices";
      resolve();
    };
    const element = h(
      "dialog",
      {
        role: "alertdialog",
        "aria-labelledby": "notice-title",
        oncancel: (event) => event.preventDefault(),
        onclose: () => element.isConnected && element.showModal(),
      },
      h("div.dialog-head", h("h2", { id: "notice-title", tabindex: -1, autofocus: true }, GRAVE[notice.kind])),
      h(
        "div.stack",
        h("p", notice.text),
        quote(notice.reason),
        renamed && h("p", rich(_("You are now {name}."), { name: h("b", h("bdi", session.username)) })),
        h("div.row", action(".primary", _("I understand"), done)),
      ),
      h("div.notices", { role: "status" }),
    );
    signal.addEventListener("abort", () => element.remove());
    document.body.append(element);
    element.showModal();
  });
}

function summary(unread, name) {
  if (unread)
    return ngettext("You have {count} new notice", "You have {count} new notices", unread);
  return name.may_choose && _("Choose a new name");
}

/** Until `signal` is aborted, which is when the login changes. */
export function watchNotices(signal) {
  const bar = h("div.notice-bar", { role: "status" });
  let busy = false;

  async function check() {
    const [results, name] = await Promise.all([
      getAll("me/notices/", { unread: true }),
      get("me/name/"),
    ]);
    if (!signal.aborted) useName(name.username);
    // A changed name starts the client again, and with it another watch.
    if (signal.aborted) return;
    const grave = results.filter(({ kind }) => GRAVE[kind]).reverse();
    for (const notice of grave) await insist(notice, signal);
    const words = summary(results.length - grave.length, name);
    fill(bar, words && !NO_BAR.test(location.hash) && h("a", { href: "#/notices" }, words));
  }

  async function look() {
    if (NO_BAR.test(location.hash)) fill(bar);
    if (busy || document.hidden) return;
    busy = true;
    // The page itself says when the server is away, and there will be another look.
    await check().catch(() => {});
    busy = false;
  }

  const timer = setInterval(look, EVERY_MS);
  addEventListener("hashchange", look, { signal });
  document.addEventListener("visibilitychange", look, { signal });
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    bar.remove();
  });
  document.getElementById("page").before(bar);
  look();
}
