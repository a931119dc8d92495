// Reporting and blocking.

import { getAll, post, postOnce, request } from "../api/client.js";
import { session } from "../api/session.js";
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
        toast("Thank you. A moderator will look at your report.");
      },
      quote && h("blockquote", quote),
      field("What is wrong?", "reason", {
        tag: "textarea",
        rows: 4,
        required: true,
        hint: "Only moderators read this.",
      }),
      submit("Send report"),
    ),
  );
}

export const blockedNames = async () =>
  new Set((await getAll("me/blocks/")).map(({ username }) => username));

/** Resolves to whether it was done. */
export async function block(username) {
  const effect = "You will get no invitations or chat from them, and share no new tables.";
  if (!(await confirmed(`Block ${username}?`, effect, "Block"))) return false;
  await post("me/blocks/", { username });
  return true;
}

function blockButton(username, blocked) {
  const button = action(".small", "", async () => {
    if (blocked) await request("DELETE", `me/blocks/${username}/`);
    else if (!(await block(username))) return;
    blocked = !blocked;
    label();
    blocks.dispatchEvent(new Event("change"));
    toast(`You have ${blocked ? "blocked" : "unblocked"} ${username}.`);
  });
  function label() {
    button.textContent = blocked ? "Unblock" : "Block";
    button.ariaLabel = `${button.textContent} ${username}`;
  }
  label();
  return button;
}

/** Nothing for a bot or for oneself. `blocked` comes from `blockedNames`. */
export function safetyButtons(username, blocked, gameId) {
  if (!username || username === session.username) return null;
  return h(
    "div.row",
    action(".small", "Report", () => report(`Report ${username}`, { username, game: gameId }), {
      "aria-label": `Report ${username}`,
    }),
    blockButton(username, blocked.has(username)),
  );
}
