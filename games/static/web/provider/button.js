// @ts-check

import { withQuery } from "../api/client.js";
import { _ } from "../languages/gettext.js";
import { h } from "../ui/dom.js";

/**
 * The way in through the server's provider, or nothing if it has none.
 * @param {Schemas["Provider"] | null} provider
 * @param {string} [invitation] The code of an administrator's invitation.
 */
export const providerButton = (provider, invitation) =>
  provider &&
  h(
    "a.button.provider",
    { href: withQuery(provider.url, { invitation }) },
    _("Sign in with {provider}", { provider: provider.name }),
  );
