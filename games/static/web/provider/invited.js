// @ts-check
// Where the link of an administrator's invitation leads.

import { session } from "../api/session.js";
import { wantedPage } from "../login/onward.js";
import { notice } from "../pages/mail-links.js";
import { h } from "../ui/dom.js";
import { heldInvitation, holdInvitation } from "./admission.js";

/** @param {{id: string}} page */
export async function invitedPage({ id }) {
  if (session.token) {
    const words = "An invitation makes a new account. To use this one, log out and open it again.";
    return notice("You are logged in already", words, null);
  }
  // A chat app may have added to the link.
  holdInvitation(id.slice(0, 48).toLowerCase());
  if (!(await heldInvitation())) {
    const words = "It is incomplete, used or expired. Ask whoever sent it for a new one.";
    return notice("This invitation no longer works", words, null);
  }
  location.replace(wantedPage() ?? "#/");
  return h("h1", "You are invited");
}
