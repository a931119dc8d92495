// @ts-check
// A guest's account: keeping it, and not losing it by accident.

import { post } from "../api/client.js";
import { session } from "../api/session.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { NEW_PASSWORD, USERNAME, field, form, submit } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { IDLE } from "./arrival.js";

const AT_STAKE =
  "You are a guest, with no password. Unless you have a confirmed e-mail address or another device that is logged in, you lose this account and its games for good.";

export const guestWarning = () =>
  h("p.notice.warning", h("span", AT_STAKE, " ", h("a", { href: "#/settings" }, "Keep my account first")));

export const mayLogOut = async () =>
  !session.guest || confirmed("Log out of your guest account?", AT_STAKE, "Log out");

/** @param {{username: string, password: string}} values */
async function claim(values) {
  /** @type {Schemas["Me"]} */
  const { username } = await post("me/claim/", values);
  session.begin({ username, token: session.token, guest: false });
  toast(`The account is yours. Log in anywhere as ${username}.`);
}

export const keepForm = () => [
  h(
    "p.muted",
    "With a username and a password you can log in anywhere and play rated games. Your games stay. ",
    IDLE,
  ),
  form(
    claim,
    field("Username", "username", {
      ...USERNAME,
      autocomplete: "username",
      hint: "3 to 30 of the letters A to Z, digits, _ or -.",
    }),
    field("Password", "password", NEW_PASSWORD),
    h("div.row", submit("Keep my account")),
  ),
];
