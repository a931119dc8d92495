// The account's e-mail address: setting it, and getting it confirmed.

import { get, post, request } from "../api/client.js";
import { _ } from "../languages/gettext.js";
import { proof } from "../login/proof.js";
import { action } from "../ui/buttons.js";
import { fill, h } from "../ui/dom.js";
import { field, form, submit } from "../ui/forms.js";
import { toast } from "../ui/notices.js";

// Whether this mail will be held is not ours to say: it would show that others gave the address.
export const linkComing = (email) =>
  _(
    "We will mail a link to {email}. An address gets only a few a day, so after several requests it can take until tomorrow.",
    { email },
  );

const resendButton = (email, style = "") =>
  action(style, _("Send the link again"), async () => {
    await post("me/resend-confirmation/");
    toast([linkComing(email), _("Earlier links still work.")].join(" "));
  });

function addressState({ email, email_confirmed }) {
  if (!email) return _("Without an address you get no mail, and no link to log in or to reset a password.");
  return email_confirmed
    ? _("Confirmed. Save it empty to remove it.")
    : _("Not confirmed yet: follow the link in our mail.");
}

export function addressForm(me, reload) {
  const save = async ({ email, password }) => {
    const saved = await request("PATCH", "me/", { email, password });
    // The password is checked only for a change, so this must not read as a success.
    if (saved.email === me.email) return toast(_("Nothing was changed: the address is the same."));
    toast(saved.email ? [_("Saved."), linkComing(saved.email)].join(" ") : _("Your address is removed."));
    reload();
  };
  return form(
    save,
    field(_("E-mail address"), "email", {
      type: "email",
      value: me.email,
      autocomplete: "email",
      hint: addressState(me),
    }),
    proof(me, _("Your password")),
    h(
      "div.row",
      submit(_("Save address"), ""),
      me.email && !me.email_confirmed && resendButton(me.email),
    ),
  );
}

/** For a server without mail: an address from earlier days can only be removed. */
export function unusedAddressForm(me, reload) {
  const remove = async ({ password }) => {
    await request("PATCH", "me/", { email: "", password });
    toast(_("Your address is removed."));
    reload();
  };
  return (
    me.email &&
    form(
      remove,
      h("p.muted", _("This server sends no mail, so {email} is not used.", { email: me.email })),
      proof(me, _("Your password")),
      h("div.row", submit(_("Remove address"), "")),
    )
  );
}

/** A panel that shows only while the address waits to be confirmed, perhaps in another tab. */
export async function confirmReminder(me, signal) {
  const panel = h("section.panel.spread");
  const draw = ({ email, email_confirmed }) => {
    panel.hidden = !email || email_confirmed;
    fill(
      panel,
      !panel.hidden && [
        h(
          "p",
          h("b", _("Confirm your e-mail address.")),
          " ",
          _("Follow the link in our mail to {email}. Until then, no mail tells you of your turns.", { email }),
        ),
        resendButton(email, ".small"),
      ],
    );
  };
  addEventListener("focus", () => panel.hidden || get("me/").then(draw, () => {}), { signal });
  const waiting = me.email && !me.email_confirmed;
  draw(waiting && (await get("server/")).mail ? me : {});
  return panel;
}
