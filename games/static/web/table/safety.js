// Reporting and blocking.

import { getAll, post, postOnce, request } from "../api/client.js";
import { session } from "../api/session.js";
import { _, pgettext } from "../languages/gettext.js";
import { action } from "../ui/buttons.js";
import { confirmed, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, form, submit } from "../ui/forms.js";
import { toast } from "../ui/notices.js";

/** Sends "change" when this page has blocked or unblocked someone. */
export const blocks = new EventTarget();

/** `subject` holds the report's `username`, `game` and `message`, as far as they apply. */
export function report(title, subject, quote) {
  return dialog(title, (close) =>
    form(
      async ({ reason }) => {
        await postOnce("reports/", { ...subject, reason });
        close();
        toast(_("Thank you. A moderator will look at your report."));
      },
      quote && h("blockquote", h("bdi", quote)),
      field(_("What is wrong?"), "reason", {
        tag: "textarea",
        rows: 4,
        required: true,
        hint: _("Only moderators read this."),
      }),
      submit(_("Send report")),
    ),
  );
}

export const blockedNames = async () =>
  new Set((await getAll("me/blocks/")).map(({ username }) => username));

/** Resolves to whether it was done. */
export async function block(username) {
  const effect = _("You will get no invitations or chat from them, and share no new tables.");
  const question = _("Block {name}?", { name: username });
  if (!(await confirmed(question, effect, _("Block")))) return false;
  await post("me/blocks/", { username });
  return true;
}

function blockButton(username, blocked) {
  const values = { name: username };
  const button = action(".small", "", async () => {
    if (blocked) await request("DELETE", `me/blocks/${username}/`);
    else if (!(await block(username))) return;
    blocked = !blocked;
    label();
    blocks.dispatchEvent(new Event("change"));
    toast(blocked ? _("You have blocked {name}.", values) : _("You have unblocked {name}.", values));
  });
  function label() {
    button.textContent = blocked ? _("Unblock") : _("Block");
    button.ariaLabel = blocked ? _("Unblock {name}", values) : _("Block {name}", values);
  }
  label();
  return button;
}

/** Nothing for a bot or for oneself. `blocked` comes from `blockedNames`. */
export function safetyButtons(username, blocked, gameId) {
  if (!username || username === session.username) return null;
  const title = _("Report {name}", { name: username });
  const complain = () => report(title, { username, game: gameId });
  return h(
    "div.row",
    action(".small", pgettext("verb", "Report"), complain, { "aria-label": title }),
    blockButton(username, blocked.has(username)),
  );
}
