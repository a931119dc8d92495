// @ts-check

import { post } from "../api/client.js";
import { h } from "../ui/dom.js";

/**
 * The one line on Home that offers a guest to keep the account.
 * @param {Schemas["Me"]} me
 */
export function offerToKeep(me) {
  if (!me.guest) return null;
  // Browsers keep a cookie for 400 days at most, and this starts them again.
  post("guests/renew/").catch(() => {});
  return h("p.muted", "You are a guest. ", h("a", { href: "#/settings" }, "Keep this account"));
}
