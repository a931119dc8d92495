// The Notifications panel of Settings: mail, push and webhooks.

import { request } from "../api/client.js";
import { _, pgettext } from "../languages/gettext.js";
import { h } from "../ui/dom.js";
import { checkbox } from "../ui/forms.js";
import { explain, toast } from "../ui/notices.js";
import { browsers } from "./push.js";
import { webhooks } from "./webhooks.js";

export const MAIL = {
  invitation: _("I am invited to a table"),
  declined: _("Someone declines my invitation"),
  your_turn: _("My turn has waited a few minutes"),
  clock_low: _("My time is running low"),
  timed_out: _("My time has run out"),
  chat: _("A chat message stays unread"),
  game_over: _("A game of mine ends"),
  tournament: _("A tournament of mine has news"),
  announcement: _("My club or tournament has an announcement"),
  club: _("My place in a club changes"),
  club_table: _("My club is called to a table"),
  report: _("A player files a report"),
};

function mailSwitches(me) {
  const save = async ({ target }) => {
    try {
      await request("PATCH", "me/", { notify: { [target.name]: target.checked } });
      toast(_("Saved."));
    } catch (error) {
      target.checked = !target.checked;
      toast(explain(error));
    }
  };
  return h(
    "fieldset",
    { onchange: save },
    // Translators: over a list of switches, such as "My time is running low".
    h("legend", _("Write to me when")),
    Object.entries(MAIL)
      .filter(([name]) => name !== "report" || me.moderator)
      .map(([name, label]) => checkbox(label, name, me.notify[name])),
  );
}

const channel = (title, ...children) => h("div.stack.notify-channel", h("h3", title), children);

/** `addressForm` goes at the head of the part about mail. */
export async function notificationsPanel(me, hasMail, addressForm) {
  const [push, hooks] = await Promise.all([browsers(), !me.guest && webhooks()]);
  return h(
    "section.panel.stack",
    h("h2", _("Notifications")),
    channel(pgettext("kind of notification", "Push"), push),
    hasMail
      ? channel(pgettext("kind of notification", "Mail"), addressForm, mailSwitches(me))
      : addressForm && channel(pgettext("kind of notification", "Mail"), addressForm),
    hooks && channel(_("Webhooks"), hooks),
  );
}
