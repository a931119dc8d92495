// @ts-check

import { post } from "../api/client.js";
import { _, rich } from "../languages/gettext.js";
import { h } from "../ui/dom.js";

/**
 * The one line on Home that offers a guest to keep the account.
 * @param {Schemas["Me"]} me
 */
export function offerToKeep(me) {
  if (!me.guest) return null;
  // Browsers keep a cookie for 400 days at most, and this starts them again.
  post("guests/renew/").catch(() => {});
  const link = (/** @type {unknown} */ words) => h("a", { href: "#/settings" }, words);
  return h("p.muted", rich(_("You are a guest. <link>Keep this account</link>"), { link }));
}
