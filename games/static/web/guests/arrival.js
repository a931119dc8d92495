// @ts-check
// Coming in with only a name, and coming back.

import { post, request } from "../api/client.js";
import { session } from "../api/session.js";
import { _ } from "../languages/gettext.js";
import { h } from "../ui/dom.js";
import { field, form, submit } from "../ui/forms.js";
import { explain, toast } from "../ui/notices.js";

export const IDLE =
  _("A guest with no open game, no club and no confirmed e-mail address is deleted after 90 days away.");
export const DISPLAY_NAME = { autocomplete: "nickname", dir: "auto", spellcheck: "false" };

/** Logs a guest in again whose browser has erased its storage, as Safari does after a week. */
export async function recoverGuest() {
  const login = !session.returning && (await post("guests/renew/"));
  if (login && !session.token) session.begin(login);
}

/** Only a convenience: Settings shows the zone, and can change it. */
export function tellTimeZone() {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  request("PATCH", "me/", { timezone: timeZone }).catch(() => {});
}

/**
 * @param {{label: string, go: () => Promise<unknown>}} offer
 * @param {unknown} codeField Only for a server that needs a code.
 */
export function guestForm({ label, go }, codeField) {
  const arrive = async (/** @type {Schemas["NewGuest"]} */ values) => {
    const login = await post("guests/", values);
    // If the seat has just gone, they are a guest all the same, and the page shows what is left.
    await session.beginAfter(login, () => go().catch((problem) => toast(explain(problem))));
    tellTimeZone();
  };
  return form(
    arrive,
    field(_("Your name"), "display_name", { ...DISPLAY_NAME, required: true }),
    codeField,
    h(
      "div.stack",
      submit(label),
      h("p.hint", _("You play as a guest, and can keep the account later."), " ", IDLE),
    ),
  );
}
