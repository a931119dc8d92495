// @ts-check
// A club's members, and what its admins can do about each.

import { getAll, request } from "../api/client.js";
import { session } from "../api/session.js";
import { _, pgettext } from "../languages/gettext.js";
import { action } from "../ui/buttons.js";
import { confirmed, dialog } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { playerName } from "../ui/player.js";
import { readClub } from "./link.js";
import { clubLink, isAdmin } from "./words.js";

/** @typedef {Schemas["ClubMember"]} Member */
/** @typedef {{label: string, role: string | null, question?: string, effect?: string}} Deed */

const ADMINS = _(
  "Admins make announcements, change the club, and remove members. Only the owner appoints admins.",
);

/** @type {Record<string, string>} */
const ROLES = {
  owner: pgettext("role in a club", "owner"),
  admin: pgettext("role in a club", "admin"),
};

/**
 * What the viewer may do to a member. A null `role` removes them.
 * @param {Schemas["Club"]} club
 * @param {Member} member
 * @returns {Deed[]}
 */
function deeds(club, { username, role }) {
  const owns = club.you?.role === "owner";
  if (username === session.username || !(owns || (isAdmin(club) && role === "member"))) return [];
  const removal = {
    label: pgettext("from a club", "Remove"),
    role: null,
    question: pgettext("from a club", "Remove {name}?", { name: username }),
    effect: _(
      "They leave the club’s tournaments and waiting tables, and cannot join again until an admin lets them back in.",
    ),
  };
  const handover = {
    label: _("Hand the club over"),
    role: "owner",
    question: _("Hand the club over to {name}?", { name: username }),
    effect: _("You become an admin, and only they can hand it back."),
  };
  const appointment =
    role === "admin"
      ? { label: _("Make an ordinary member"), role: "member" }
      : { label: _("Make an admin"), role: "admin" };
  return owns ? [appointment, handover, removal] : [removal];
}

/**
 * @param {Member} member
 * @param {Deed[]} open
 * @returns {Promise<Deed | undefined>}
 */
const choose = (member, open) =>
  dialog(member.username, (/** @type {(deed: Deed) => void} */ close) => [
    h("p.hint", ADMINS),
    open.map((deed) => action("", deed.label, () => close(deed))),
  ]);

/** @type {(member: Member, button: Element | false) => Element} */
const row = (member, button) =>
  h(
    "li.spread",
    h(
      "span.person",
      playerName(member, { link: true }),
      member.role && member.role !== "member" && h("span.tag", ROLES[member.role] ?? member.role),
    ),
    button,
  );

/** @param {import("./words.js").Page} page */
export async function membersPage({ id }) {
  const [head, lists] = [h("p.muted"), h("div.stack")];

  /** @type {(member: Member, deed: Deed | undefined) => Promise<void>} */
  async function carryOut({ username }, deed) {
    if (!deed || (deed.question && !(await confirmed(deed.question, deed.effect, deed.label)))) return;
    const path = `clubs/${id}/members/${username}/`;
    await (deed.role ? request("PATCH", path, { role: deed.role }) : request("DELETE", path));
    await refresh();
  }

  /** @type {(member: Member, open: Deed[]) => Element | false} */
  function button(member, open) {
    const label = open.length > 1 ? pgettext("a member", "Manage") : open[0]?.label;
    const act = async () => carryOut(member, open.length > 1 ? await choose(member, open) : open[0]);
    // Translators: a button's label for screen readers, such as "Remove: ana".
    const spoken = _("{action}: {name}", { action: label, name: member.username });
    const names = { "aria-label": spoken, "data-key": member.username };
    return open.length > 0 && action(".small", label, act, names);
  }

  /** @type {(title: string, members: Member[], open: (member: Member) => Deed[]) => unknown} */
  const panel = (title, members, open) =>
    members.length > 0 &&
    h(
      "section.panel",
      h("h2", title, " ", h("span.tag", members.length)),
      h(
        "ul.rows",
        members.map((member) => row(member, button(member, open(member)))),
      ),
    );

  async function refresh() {
    const path = `clubs/${id}/members/`;
    const [club, members] = await Promise.all([readClub(id), getAll(path, {})]);
    const removed = isAdmin(club) ? await getAll(path, { removed: true }) : [];
    redraw(head, club.name, () => clubLink(club));
    redraw(lists, [members, removed], () => [
      panel(_("In the club"), members, (member) => deeds(club, member)),
      panel(pgettext("list of members", "Removed"), removed, () => [
        { label: _("Let back in"), role: "member" },
      ]),
    ]);
  }

  await refresh();
  return h("div.page.medium", h("div.page-head", h("h1", _("Members")), head), lists);
}
