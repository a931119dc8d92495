// @ts-check
// What a table's link leads to, for someone who has no seat there.

import { Problem, get } from "../api/client.js";
import { _ } from "../languages/gettext.js";

/** @type {Record<string, string>} */
const TOO_LATE = {
  started: _("This table has started without you. Ask its host for a seat at the next one."),
  closed: _("This table has closed. Ask its host for a seat at the next one."),
};

/**
 * Null if the link is wrong.
 * @param {string} id
 * @param {string | null} code
 * @returns {Promise<Schemas["GamePreview"] | null>}
 */
const preview = (id, code) =>
  get(`games/${id}/preview/`, { invite_code: code }).catch((problem) => {
    if (problem.code === "not_found") return null;
    throw problem;
  });

/**
 * The refusal to show a game, in truer words if the link is right but has come too late.
 * @param {Problem} problem
 * @param {string} id
 * @param {string | null} code
 */
export async function explainRefusal(problem, id, code) {
  if (!code || problem.code !== "not_found" || "removed" in problem.body) return problem;
  const table = await preview(id, code);
  const detail = table && TOO_LATE[table.state];
  return detail ? new Problem(404, { ...problem.body, detail }) : problem;
}
