// Shown in place of a page that could not be loaded.

import { Problem } from "../api/client.js";
import { _ } from "../languages/gettext.js";
import { appealPanel } from "../moderation/appeal.js";
import { receiversPanel } from "../moderation/receivers.js";
import { action } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { explain } from "../ui/notices.js";

const TITLES = {
  not_found: _("Nothing here"),
  suspended: _("Your account is suspended"),
  unavailable: _("The server is away"),
};
const RETRY_MS = 3000;

export function missingPage() {
  throw new Problem(404, { code: "not_found", detail: _("There is no page at this address.") });
}

export function brokenLinkPage() {
  const detail = _("This link to a game is cut off or mistyped. Copy the whole link and try again.");
  throw new Problem(404, { code: "not_found", detail });
}

function accountButtons() {
  const place = h("div");
  import("./settings.js").then(
    ({ dataButtons, logOutButton }) => place.replaceWith(logOutButton(), dataButtons()),
    (error) => place.replaceWith(h("p.error", explain(error))),
  );
  return place;
}

export function troublePage(error, { reload, signal }) {
  if (error.passing) {
    const timer = setTimeout(reload, RETRY_MS);
    signal.addEventListener("abort", () => clearTimeout(timer));
  }
  const again = action(".primary", _("Try again"), reload);
  const way = {
    suspended: () => [
      appealPanel(),
      again,
      h("a.button", { href: "#/notices" }, _("Read your notices")),
      accountButtons(),
      receiversPanel(),
    ],
    not_found: () => h("a.button.primary", { href: "#/" }, _("Go to your games")),
  }[error.code];
  return h(
    "div.page.narrow",
    h(
      "h1",
      error.body?.removed ? _("You have no seat here") : (TITLES[error.code] ?? _("That did not work")),
    ),
    h("div.panel.stack", h("p", explain(error)), way?.() ?? again),
  );
}
