// @ts-check
// Where a visit to the provider ends, unless it logs someone in.

import { session } from "../api/session.js";
import { wantedPage } from "../login/onward.js";
import { missingPage } from "../pages/trouble.js";
import { h } from "../ui/dom.js";

/** @type {Record<string, string>} */
const REASONS = {
  unreachable: "The sign-in provider is not answering. Try again in a few minutes.",
  misconfigured:
    "This server and the sign-in provider are not set up to work together. Tell whoever runs this server, whose log has the cause.",
  declined: "The sign-in was cancelled, or the provider did not allow it.",
  interrupted:
    "This sign-in is too old, has been used, or was begun in another tab or browser. Allow cookies for this site, and start again.",
  expired_token:
    "The provider’s answer had expired. If it happens again, ask whoever runs this server to check its clock.",
  wrong_audience:
    "The provider’s answer was meant for another application. Tell whoever runs this server.",
  wrong_nonce: "The provider’s answer belongs to another sign-in. Start again.",
  bad_token: "The provider’s answer could not be verified. Tell whoever runs this server.",
  closed:
    "This server makes new accounts only for some verified addresses, and yours is not among them. Ask whoever runs it for an invitation. If you have an account, log in and link it in Settings.",
  spent_invitation: "Your invitation is used or expired. Ask whoever sent it for a new one.",
  rate_limited: "There have been too many sign-ins or sign-ups from your network. Try again later.",
  suspended: "You are suspended from this server.",
  staff:
    "A moderator’s account logs in only with its password. If it has none, reset the password, or ask whoever runs this server to set one.",
  lapsed:
    "Your password has changed since you linked this identity. Log in with the password, and link it again in Settings.",
  taken:
    "This identity already signs in to another account. Delete that account, or unlink it in its Settings, and try again.",
};

/**
 * @param {string} title
 * @param {string} words
 */
function page(title, words) {
  const [href, label] = session.token ? ["#/settings", "Go to Settings"] : [wantedPage(), "Go back"];
  return h(
    "div.page.narrow",
    h("h1", title),
    h("div.panel.stack", h("p", words), h("a.button.primary", { href: href ?? "#/" }, label)),
  );
}

/** @param {{id: string}} page */
export function outcomePage({ id }) {
  if (id === "linked") return page("Your account is linked", "You can now sign in this way too.");
  return Object.hasOwn(REASONS, id) ? page("That did not work", REASONS[id]) : missingPage();
}
