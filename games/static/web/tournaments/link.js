// @ts-check
// What a link to a tournament leads to, for someone who is not in it.

import { Problem, get } from "../api/client.js";
import { _ } from "../languages/gettext.js";

/** @type {Record<string, string>} */
const TOO_LATE = {
  started: _("This tournament has started, and entry is closed. Only its entrants can follow it."),
  closed: _("This tournament is over. Only its entrants can see how it went."),
};

/**
 * Null if the link is wrong.
 * @param {string} id
 * @param {string | null} code
 * @returns {Promise<Schemas["TournamentPreview"] | null>}
 */
const preview = (id, code) =>
  get(`tournaments/${id}/preview/`, { invite_code: code }).catch((problem) => {
    if (problem.code === "not_found") return null;
    throw problem;
  });

/**
 * The refusal to show a tournament, in truer words if the link is right but has come too late.
 * @param {Problem} problem
 * @param {string} id
 * @param {string} code
 */
export async function explainRefusal(problem, id, code) {
  const found = code && problem.code === "not_found" && (await preview(id, code));
  const detail = found && TOO_LATE[found.state];
  return detail ? new Problem(404, { ...problem.body, detail }) : problem;
}
