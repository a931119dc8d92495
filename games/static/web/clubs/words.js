// @ts-check
// A club in plain words, and links to it.

import { _, ngettext, pgettext, rich } from "../languages/gettext.js";
import { h } from "../ui/dom.js";

/**
 * @typedef {object} Page What the router gives a page.
 * @property {string} id
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal
 * @property {() => void} reload
 * @property {(error: unknown) => void} fail
 */

/** @type {Record<string, string>} */
const OWN_ROLES = { owner: pgettext("a club", "You own it"), admin: _("You are an admin") };

/** @param {Schemas["Club"]} club */
export const isAdmin = ({ you }) => you?.role === "admin" || you?.role === "owner";

/** @param {Schemas["Club"]} club */
export const facts = ({ members, you }) =>
  [ngettext("{count} member", "{count} members", members), you && OWN_ROLES[you.role]]
    .filter(Boolean)
    .join(" · ");

/** @param {{id: string, name: string}} club */
export const clubLink = ({ id, name }) =>
  h("a.club-name", { href: `#/clubs/${id}`, "data-key": `club-${id}` }, name);

/**
 * What the form for a club's table or tournament says, in place of a choice of who may join.
 * @param {{id: string, name: string}} club
 */
export const forMembers = (club) =>
  h(
    "p",
    // Translators: "It" is the table or the tournament that is being set up.
    rich(_("It is for the members of {club}, and counts in their standings."), {
      club: clubLink(club),
    }),
  );
