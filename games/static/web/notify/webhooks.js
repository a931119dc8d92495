// The list of webhooks in Settings.

import { postOnce } from "../api/client.js";
import { _, pgettext } from "../languages/gettext.js";
import { action, copyable } from "../ui/buttons.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, form, select, submit } from "../ui/forms.js";
import { explain, toast } from "../ui/notices.js";
import { chosenEvents, eventChoices, receiverList } from "./receivers.js";

const FORMATS = { discord: "Discord", slack: "Slack", standard: _("A program") };
const SERVICES = [
  [/^https:\/\/(\w+\.)?discord(app)?\.com\//i, "discord"],
  [/^https:\/\/hooks\.slack\.com\//i, "slack"],
];

function guessFormat({ target }) {
  const known = SERVICES.find(([address]) => address.test(target.value.trim()));
  if (known) target.form.elements.format.value = known[1];
}

/** Calls `added` with the new webhook, even if the dialog is closed before the reply comes. */
const askForWebhook = (added) =>
  dialog(_("Add a webhook"), (close) =>
    form(
      async ({ url, format, ...values }, element) => {
        try {
          const made = await postOnce("me/webhooks/", { url, format, events: chosenEvents(values) });
          close();
          await added(made);
        } catch (error) {
          if (element.closest("dialog").open) throw error;
          toast(explain(error));
        }
      },
      field(_("Webhook address"), "url", {
        type: "url",
        required: true,
        autocomplete: "off",
        oninput: guessFormat,
        hint: _(
          "In Discord, open the channel’s settings, then Integrations. In Slack, make an app at api.slack.com/apps and turn on its Incoming Webhooks.",
        ),
      }),
      select(pgettext("a webhook", "It is for"), "format", Object.entries(FORMATS), "standard"),
      eventChoices(),
      submit(_("Add")),
    ),
  );

const showSecret = (secret) =>
  dialog(_("Your webhook’s secret"), () => [
    h("p", _("Your program checks each delivery’s signature with it. It is not shown again.")),
    copyable(_("The secret"), secret),
  ]);

// Only the host: the rest of the address is often a secret, and screens get shared.
const place = ({ url, format }) =>
  // Translators: such as "Discord at discord.com", or "A program at example.org".
  _("{service} at {host}", { service: FORMATS[format] ?? format, host: url.split(/[/?#]/)[2] });

/** Two at one host are told apart by their numbers, and the ends of their addresses. */
function nameAmong(all, webhook) {
  if (all.filter((other) => place(other) === place(webhook)).length < 2) return place(webhook);
  const name = `${place(webhook)}/…${webhook.url.slice(-4)}`;
  return _("{name} (no. {id})", { name, id: String(webhook.id) });
}

export async function webhooks() {
  const list = receiverList("me/webhooks/", (webhook, all) => ({
    name: nameAmong(all, webhook),
    tag: !webhook.active && pgettext("a webhook", "switched off"),
    note: !webhook.active && _("A test that reaches it switches it on again."),
  }));
  const add = () =>
    askForWebhook((made) => {
      if (made.format === "standard") showSecret(made.secret);
      return list.refresh();
    });
  await list.refresh();
  return [
    h(
      "p.muted",
      _("Messages to a Discord or Slack channel, or signed requests to your own program."),
    ),
    list.element,
    h("div.row", action("", _("Add a webhook"), add)),
  ];
}
