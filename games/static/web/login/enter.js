// @ts-check
// Asking for a login link, and following one.

import { Problem, get, post } from "../api/client.js";
import { session } from "../api/session.js";
import { recoverGuest } from "../guests/arrival.js";
import { guestWarning } from "../guests/keeping.js";
import { _ } from "../languages/gettext.js";
import { errand, isAboutLink, mailTo, notice } from "../pages/mail-links.js";
import { h } from "../ui/dom.js";
import { USERNAME, field, submit } from "../ui/forms.js";
import { plainName } from "../ui/player.js";
import { goOnward } from "./onward.js";

const ELSEWHERE = _("A device that is logged in can make you a link, in Settings.");

export async function askPage() {
  if (!(await get("server/")).mail) return notice(_("This server sends no mail"), ELSEWHERE);
  return errand(
    _("Log in by e-mail"),
    async (/** @type {{name: string}} */ { name }) =>
      (await post("auth/login-link/", mailTo(name))).detail,
    field(_("Username or e-mail"), "name", { ...USERNAME, hint: ELSEWHERE }),
    submit(_("Send me a link")),
  );
}

/**
 * @param {string} token
 * @param {string | null} next
 */
async function enter(token, next) {
  const login = await post("auth/login-link/confirm/", { token }).catch((problem) => {
    if (problem.code !== "suspended") throw problem;
    return problem.body; // Its token opens the page that says why.
  });
  goOnward(next);
  session.begin(login);
}

/**
 * It waits for a click, because mail scanners open links and run their scripts.
 * @param {{id: string}} page
 */
export async function enterPage({ id: token }) {
  /** @type {Schemas["LinkOwner"]} */
  let owner;
  try {
    [owner] = await Promise.all([post("auth/login-link/check/", { token }), recoverGuest()]);
  } catch (problem) {
    if (!(problem instanceof Problem && isAboutLink(problem))) throw problem;
    return notice(
      _("This link no longer works"),
      _("A login link works once, and for 15 minutes."),
      h("a.button", { href: "#/enter" }, _("Ask for a new link")),
    );
  }
  const replaces = session.token && session.username !== owner.username;
  return errand(
    _("Log in"),
    () => enter(token, owner.next),
    h("p", _("This link logs you in as {name}.", { name: plainName(owner) })),
    replaces && h("p", _("It takes the place of your login as {name}.", { name: session.username })),
    replaces && session.guest && guestWarning(),
    submit(_("Log in")),
  );
}
