// @ts-check
// Where the link of an administrator's invitation leads.

import { session } from "../api/session.js";
import { _ } from "../languages/gettext.js";
import { wantedPage } from "../login/onward.js";
import { notice } from "../pages/mail-links.js";
import { h } from "../ui/dom.js";
import { heldInvitation, holdInvitation } from "./admission.js";

/** @param {{id: string}} page */
export async function invitedPage({ id }) {
  if (session.token) {
    const words = _("An invitation makes a new account. To use this one, log out and open it again.");
    return notice(_("You are logged in already"), words, null);
  }
  // A chat app may have added to the link.
  holdInvitation(id.slice(0, 48).toLowerCase());
  if (!(await heldInvitation())) {
    const words = _("It is incomplete, used or expired. Ask whoever sent it for a new one.");
    return notice(_("This invitation no longer works"), words, null);
  }
  location.replace(wantedPage() ?? "#/");
  return h("h1", _("You are invited"));
}
