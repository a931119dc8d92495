// @ts-check
// How a form asks for more than a login.

import { _ } from "../languages/gettext.js";
import { h } from "../ui/dom.js";
import { PASSWORD, field } from "../ui/forms.js";

/**
 * The field for the password, or what an account without one needs to know.
 * @param {{guest: boolean, has_password?: boolean}} me
 * @param {string} label
 */
export function proof(me, label) {
  if (me.has_password) return field(label, "password", PASSWORD);
  if (me.guest) return null;
  if (me.has_password === false) return h("p.hint", _("This needs a login from the last 10 minutes."));
  return field(label, "password", { ...PASSWORD, required: false, hint: _("If you have one.") });
}
