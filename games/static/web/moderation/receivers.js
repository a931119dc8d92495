// @ts-check
// The webhooks and browsers of a suspended player, who cannot open Settings to remove them.

import { getAll, request } from "../api/client.js";
import { _, pgettext } from "../languages/gettext.js";
import { action } from "../ui/buttons.js";
import { confirmed } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { explain } from "../ui/notices.js";
import { moment } from "../ui/words.js";

/** @typedef {{path: string, name: string, since: string}} Receiver */

/** @returns {Promise<Receiver[]>} */
async function receivers() {
  /** @type {[Schemas["Webhook"][], Schemas["PushSubscription"][]]} */
  const [webhooks, browsers] = await Promise.all([getAll("me/webhooks/"), getAll("me/push/")]);
  return [
    ...webhooks.map(({ id, url, created_at }) => ({
      path: `me/webhooks/${id}/`,
      // Only the host, since the rest of the address is often a secret.
      name: _("Webhook at {host}", { host: url.split(/[/?#]/)[2] }),
      since: created_at,
    })),
    ...browsers.map(({ id, name, created_at }) => ({
      path: `me/push/${id}/`,
      name: name || _("A browser"),
      since: created_at,
    })),
  ];
}

/** Lists them, each with a button that removes it. It fills itself, and is empty if there is none. */
export function receiversPanel() {
  const panel = h("div.stack", { hidden: true });

  /** @param {Receiver} receiver */
  async function remove({ path, name }) {
    const effect = _("{name} gets no more notifications.", { name });
    if (!(await confirmed(pgettext("a webhook or a browser", "Remove it?"), effect, _("Remove"))))
      return;
    await request("DELETE", path).finally(refresh);
  }

  /** @param {Receiver} receiver */
  const row = (receiver) =>
    h(
      "li.spread",
      h(
        "div.receiver-name",
        h("b", h("bdi", receiver.name)),
        h("p.hint", _("Added on {time}.", { time: moment(receiver.since) })),
      ),
      action(".small", _("Remove"), () => remove(receiver), {
        "aria-label": _("{action}: {name}", { action: _("Remove"), name: receiver.name }),
      }),
    );

  async function refresh() {
    try {
      const all = await receivers();
      fill(panel, h("h2", _("Where your notifications go")), h("ul.rows", all.map(row)));
      panel.hidden = all.length === 0;
    } catch (error) {
      fill(panel, h("p.error", explain(error)));
      panel.hidden = false;
    }
  }

  refresh();
  return panel;
}
