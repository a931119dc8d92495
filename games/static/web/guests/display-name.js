// @ts-check

import { request } from "../api/client.js";
import { h } from "../ui/dom.js";
import { field, form, submit } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { DISPLAY_NAME } from "./arrival.js";

/** @param {Schemas["Me"]} me */
export function displayNameForm(me) {
  const save = async (/** @type {{display_name: string}} */ values) => {
    const saved = await request("PATCH", "me/", values);
    toast(saved.display_name ? "Your name is saved." : "You now go by your username.");
  };
  return form(
    save,
    field("Display name", "display_name", {
      ...DISPLAY_NAME,
      value: me.display_name,
      hint: `Up to 40 characters, in any script. Others see @${me.username} beside it.`,
    }),
    h("div.row", submit("Save name", "")),
  );
}
