// @ts-check
// The part of Settings that links the account to the provider.

import { get, post, request } from "../api/client.js";
import { proof } from "../login/proof.js";
import { h } from "../ui/dom.js";
import { form, submit } from "../ui/forms.js";
import { toast } from "../ui/notices.js";

/**
 * Nothing where there is no provider, or for an account that cannot use it.
 * @param {Schemas["Me"]} me
 * @param {Schemas["Provider"] | null} provider
 * @param {() => void} reload
 */
export async function providerPanel(me, provider, reload) {
  if (!provider || me.guest || me.moderator) return null;
  /** @type {Schemas["ProviderLink"]} */
  const { linked_at, lapsed } = await get("me/provider/");
  const content =
    linked_at && !lapsed ? linked(me, provider.name, reload) : unlinked(me, provider.name, lapsed);
  return h("section.panel.stack", h("h2", `Signing in with ${provider.name}`), content);
}

/**
 * @param {Schemas["Me"]} me
 * @param {string} name
 * @param {boolean} lapsed
 */
function unlinked(me, name, lapsed) {
  const words = lapsed
    ? `Your new password has stopped ${name} from signing you in. Link it again to go on using it.`
    : `Link this account, and ${name} can sign you in to it.`;
  return form(
    async (/** @type {{password?: string}} */ values) =>
      location.assign((await post("me/provider/", values)).url),
    h("p", words),
    proof(me, "Password, to link"),
    h("div.row", submit("Link", "")),
  );
}

/**
 * @param {Schemas["Me"]} me
 * @param {string} name
 * @param {() => void} reload
 */
function linked(me, name, reload) {
  const words = h("p", `${name} can sign you in to this account.`);
  if (!me.has_password) return [words, h("p.hint", "To unlink it, set a password first.")];
  const unlink = async (/** @type {{password: string}} */ values) => {
    await request("DELETE", "me/provider/", values);
    toast("Your account is unlinked.");
    reload();
  };
  return form(unlink, words, proof(me, "Password, to unlink"), h("div.row", submit("Unlink", "")));
}
