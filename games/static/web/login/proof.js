// @ts-check
// How a form asks for more than a login.

import { h } from "../ui/dom.js";
import { PASSWORD, field } from "../ui/forms.js";

/**
 * The field for the password, or what an account without one needs to know.
 * @param {Pick<Schemas["Me"], "guest" | "has_password">} me
 * @param {string} label
 */
export function proof(me, label) {
  if (me.has_password) return field(label, "password", PASSWORD);
  return !me.guest && h("p.hint", "This needs a login from the last 10 minutes.");
}
