// @ts-check
// A guest's account: keeping it, and not losing it by accident.

import { post } from "../api/client.js";
import { session } from "../api/session.js";
import { _ } from "../languages/gettext.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { NEW_PASSWORD, USERNAME, field, form, submit } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { IDLE } from "./arrival.js";

const AT_STAKE =
  _("You are a guest, with no password. Unless you have a confirmed e-mail address or another device that is logged in, you lose this account and its games for good.");

export const guestWarning = () =>
  h("p.notice.warning", h("span", AT_STAKE, " ", h("a", { href: "#/settings" }, _("Keep my account first"))));

export const mayLogOut = async () =>
  !session.guest || confirmed(_("Log out of your guest account?"), AT_STAKE, _("Log out"));

/** @param {{username: string, password: string}} values */
async function claim(values) {
  /** @type {Schemas["Me"]} */
  const { username } = await post("me/claim/", values);
  session.begin({ username, token: session.token, guest: false });
  toast(_("The account is yours. Log in anywhere as {username}.", { username }));
}

export const keepForm = () => [
  h(
    "p.muted",
    _("With a username and a password you can log in anywhere and play rated games. Your games stay."),
    " ",
    IDLE,
  ),
  form(
    claim,
    field(_("Username"), "username", {
      ...USERNAME,
      autocomplete: "username",
      hint: _("3 to 30 of the letters A to Z, digits, _ or -."),
    }),
    field(_("Password"), "password", NEW_PASSWORD),
    h("div.row", submit(_("Keep my account"))),
  ),
];
