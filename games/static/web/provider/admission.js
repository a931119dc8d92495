// @ts-check
// The administrator's invitation that this browser was given. It is kept until somebody logs in,
// so that it also serves on the way to a table, or after a visit to the provider that failed.

import { Problem, post } from "../api/client.js";
import { session } from "../api/session.js";

const KEY = "eights.invitation";

session.onChange(() => session.token && localStorage.removeItem(KEY));

/** @param {string} code */
export const holdInvitation = (code) => localStorage.setItem(KEY, code);

/** The code, if there is one and it still works. */
export async function heldInvitation() {
  const code = localStorage.getItem(KEY);
  if (!code) return undefined;
  try {
    await post("auth/invitation/check/", { code });
    return code;
  } catch (problem) {
    if (!(problem instanceof Problem && problem.code === "registration_closed")) throw problem;
    localStorage.removeItem(KEY);
    return undefined;
  }
}
