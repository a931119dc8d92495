// The Notifications panel of Settings: mail, push and webhooks.

import { request } from "../api/client.js";
import { h } from "../ui/dom.js";
import { checkbox } from "../ui/forms.js";
import { explain, toast } from "../ui/notices.js";
import { browsers } from "./push.js";
import { webhooks } from "./webhooks.js";

export const MAIL = {
  invitation: "I am invited to a table",
  declined: "Someone declines my invitation",
  your_turn: "My turn has waited a few minutes",
  clock_low: "My time is running low",
  timed_out: "My time has run out",
  chat: "A chat message stays unread",
  game_over: "A game of mine ends",
  tournament: "A tournament of mine has news",
  announcement: "My club or tournament has an announcement",
  club: "My place in a club changes",
  club_table: "My club is called to a table",
  report: "A player files a report",
};

function mailSwitches(me) {
  const save = async ({ target }) => {
    try {
      await request("PATCH", "me/", { notify: { [target.name]: target.checked } });
      toast("Saved.");
    } catch (error) {
      target.checked = !target.checked;
      toast(explain(error));
    }
  };
  return h(
    "fieldset",
    { onchange: save },
    h("legend", "Write to me when"),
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
    h("h2", "Notifications"),
    channel("Push", push),
    hasMail
      ? channel("Mail", addressForm, mailSwitches(me))
      : addressForm && channel("Mail", addressForm),
    hooks && channel("Webhooks", hooks),
  );
}
