// @ts-check
// What a member can do about a club, and what its admins can.

import { postOnce, request } from "../api/client.js";
import { _, pgettext } from "../languages/gettext.js";
import { report } from "../table/safety.js";
import { action, copyable } from "../ui/buttons.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { isAdmin } from "./words.js";

const LEAVING = {
  member: _(
    "You leave its tournaments and its waiting tables too. You keep the games that you sat in, and can come back with the club’s link.",
  ),
  owner: _(
    "The longest-standing admin, or else member, becomes the owner. You leave its tournaments and its waiting tables too, and keep the games that you sat in.",
  ),
  last: _("You are its last member, so the club is deleted with its announcements and standings."),
};
const DELETING = _(
  "Its announcements, members and standings are deleted for everyone. Its games and tournaments stay with their players. This cannot be undone.",
);

/** @param {Schemas["Club"]} club */
async function leave({ id, members, you }) {
  const effect = LEAVING[members === 1 ? "last" : you?.role === "owner" ? "owner" : "member"];
  if (!(await confirmed(_("Leave this club?"), effect, pgettext("a club", "Leave")))) return;
  await postOnce(`clubs/${id}/leave/`);
  location.hash = "#/clubs";
}

/** @param {Schemas["Club"]} club */
async function deleteClub({ id }) {
  if (!(await confirmed(_("Delete this club?"), DELETING, _("Delete")))) return;
  await request("DELETE", `clubs/${id}/`);
  location.hash = "#/clubs";
}

/**
 * @param {Schemas["Club"]} club
 * @param {() => Promise<void>} refresh
 */
export function invitation(club, refresh) {
  const renew = async () => {
    const effect = _("The old link stops working. Members stay members.");
    if (!(await confirmed(_("Make a new link?"), effect, _("Make a new link")))) return;
    await request("PATCH", `clubs/${club.id}/`, { new_invite_code: true });
    await refresh();
    toast(_("The old link no longer works."));
  };
  const link = `${location.origin}/#/clubs/${club.id}?invite_code=${club.invite_code}`;
  return h(
    "section.panel.stack",
    h("h2", _("Invite people")),
    copyable(_("Link to this club"), link),
    h("p.hint", _("Anyone who has it can join, even if they have to sign up first.")),
    isAdmin(club) &&
      h("div.row", action(".small", _("Replace the link"), renew, { "data-key": "new" })),
  );
}

/**
 * @param {Schemas["Club"]} club
 * @param {() => void} announce
 */
export const adminControls = (club, announce) =>
  isAdmin(club) &&
  h(
    "section.panel.stack",
    h("h2", _("Run the club")),
    h(
      "div.row",
      action("", _("Make an announcement"), announce, { "data-key": "announce" }),
      h("a.button", { href: `#/clubs/${club.id}/change` }, _("Change the club")),
      h("a.button", { href: `#/clubs/${club.id}/members` }, _("Manage members")),
    ),
  );

/** @param {Schemas["Club"]} club */
export const exits = (club) =>
  h(
    "div.row",
    action(".small", _("Leave the club"), () => leave(club)),
    club.you?.role === "owner" && action(".small", _("Delete the club"), () => deleteClub(club)),
    action(".small", _("Report the club"), () =>
      report(_("Report this club"), { club: club.id }, club.name),
    ),
  );
