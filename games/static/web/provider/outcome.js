// @ts-check
// Where a visit to the provider ends, unless it logs someone in.

import { session } from "../api/session.js";
import { _ } from "../languages/gettext.js";
import { wantedPage } from "../login/onward.js";
import { missingPage } from "../pages/trouble.js";
import { h } from "../ui/dom.js";

/** @type {Record<string, string>} */
const REASONS = {
  unreachable: _("The sign-in provider is not answering. Try again in a few minutes."),
  misconfigured:
    _("This server and the sign-in provider are not set up to work together. Tell whoever runs this server, whose log has the cause."),
  declined: _("The sign-in was cancelled, or the provider did not allow it."),
  interrupted:
    _("This sign-in is too old, has been used, or was begun in another tab or browser. Allow cookies for this site, and start again."),
  expired_token:
    _("The provider’s answer had expired. If it happens again, ask whoever runs this server to check its clock."),
  wrong_audience:
    _("The provider’s answer was meant for another application. Tell whoever runs this server."),
  wrong_nonce: _("The provider’s answer belongs to another sign-in. Start again."),
  bad_token: _("The provider’s answer could not be verified. Tell whoever runs this server."),
  closed:
    _("This server makes new accounts only for some verified addresses, and yours is not among them. Ask whoever runs it for an invitation. If you have an account, log in and link it in Settings."),
  spent_invitation: _("Your invitation is used or expired. Ask whoever sent it for a new one."),
  rate_limited: _("There have been too many sign-ins or sign-ups from your network. Try again later."),
  suspended: _("You are suspended from this server."),
  staff:
    _("A moderator’s account logs in only with its password. If it has none, reset the password, or ask whoever runs this server to set one."),
  lapsed:
    _("Your password has changed since you linked this identity. Log in with the password, and link it again in Settings."),
  taken:
    _("This identity already signs in to another account. Delete that account, or unlink it in its Settings, and try again."),
};

/**
 * @param {string} title
 * @param {string} words
 */
function page(title, words) {
  const [href, label] = session.token ? ["#/settings", _("Go to Settings")] : [wantedPage(), _("Go back")];
  return h(
    "div.page.narrow",
    h("h1", title),
    h("div.panel.stack", h("p", words), h("a.button.primary", { href: href ?? "#/" }, label)),
  );
}

/** @param {{id: string}} page */
export function outcomePage({ id }) {
  if (id === "linked") return page(_("Your account is linked"), _("You can now sign in this way too."));
  return Object.hasOwn(REASONS, id) ? page(_("That did not work"), REASONS[id]) : missingPage();
}
