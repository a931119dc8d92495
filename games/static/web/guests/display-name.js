// @ts-check

import { request } from "../api/client.js";
import { _ } from "../languages/gettext.js";
import { h } from "../ui/dom.js";
import { field, form, submit } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { DISPLAY_NAME } from "./arrival.js";

/** @param {Schemas["Me"]} me */
export function displayNameForm(me) {
  const save = async (/** @type {{display_name: string}} */ values) => {
    const saved = await request("PATCH", "me/", values);
    toast(saved.display_name ? _("Your name is saved.") : _("You now go by your username."));
  };
  return form(
    save,
    field(_("Display name"), "display_name", {
      ...DISPLAY_NAME,
      value: me.display_name,
      hint: _("Up to 40 characters, in any script. Others see {handle} beside it.", {
        handle: `@${me.username}`,
      }),
    }),
    h("div.row", submit(_("Save name"), "")),
  );
}
