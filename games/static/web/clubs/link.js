// @ts-check
// What a link to a club leads to, for someone who is no member.

import { get, postOnce } from "../api/client.js";
import { _ } from "../languages/gettext.js";
import { action } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { facts } from "./words.js";

const DEAD = _(
  "This link leads to no club. It may have been replaced, so ask a member for a new one.",
);

/**
 * The club with that id. A dead link is refused in words that say what to do.
 * @param {string} id
 * @param {string | null} code
 * @returns {Promise<Schemas["Club"]>}
 */
export const readClub = (id, code = null) =>
  get(`clubs/${id}/`, { invite_code: code }).catch((problem) => {
    if (code && problem.code === "not_found") problem.message = DEAD;
    throw problem;
  });

/**
 * @param {Schemas["Club"]} club
 * @param {string | null} code
 */
export function invitationPage(club, code) {
  const join = async () => {
    await postOnce(`clubs/${club.id}/join/`, { invite_code: code });
    location.replace(`#/clubs/${club.id}`);
  };
  return h(
    "div.page.medium",
    h("div.page-head", h("h1.club-name", club.name), h("p.muted", facts(club))),
    h(
      "section.panel.stack",
      club.description && h("p.typed-text", club.description),
      h("p", _("Members share their tables, tournaments and standings. Nobody else sees them.")),
      h("div.row", action(".primary", _("Join the club"), join)),
    ),
  );
}
