// @ts-check
// The part of Settings that links the account to the provider.

import { get, post, request } from "../api/client.js";
import { _, pgettext } from "../languages/gettext.js";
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
  const title = _("Signing in with {provider}", { provider: provider.name });
  return h("section.panel.stack", h("h2", title), content);
}

/**
 * @param {Schemas["Me"]} me
 * @param {string} name
 * @param {boolean} lapsed
 */
function unlinked(me, name, lapsed) {
  const words = lapsed
    ? _("Your new password has stopped {provider} from signing you in. Link it again to go on using it.", {
        provider: name,
      })
    : _("Link this account, and {provider} can sign you in to it.", { provider: name });
  return form(
    async (/** @type {{password?: string}} */ values) =>
      location.assign((await post("me/provider/", values)).url),
    h("p", words),
    proof(me, _("Password, to link")),
    h("div.row", submit(pgettext("verb: join two accounts", "Link"), "")),
  );
}

/**
 * @param {Schemas["Me"]} me
 * @param {string} name
 * @param {() => void} reload
 */
function linked(me, name, reload) {
  const words = h("p", _("{provider} can sign you in to this account.", { provider: name }));
  if (!me.has_password) return [words, h("p.hint", _("To unlink it, set a password first."))];
  const unlink = async (/** @type {{password: string}} */ values) => {
    await request("DELETE", "me/provider/", values);
    toast(_("Your account is unlinked."));
    reload();
  };
  return form(unlink, words, proof(me, _("Password, to unlink")), h("div.row", submit(_("Unlink"), "")));
}
