// Reporting and blocking.

import { post, postOnce } from "../api/client.js";
import { session } from "../api/session.js";
import { action } from "../ui/buttons.js";
import { confirmed, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, form, submit } from "../ui/forms.js";
import { toast } from "../ui/notices.js";

/** Sends "change" when this page has blocked someone. */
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

async function block(username) {
  const effect =
    "You will get no invitations or chat from them, and share no new tables. You can undo this in Settings.";
  if (!(await confirmed(`Block ${username}?`, effect, "Block"))) return;
  await post("me/blocks/", { username });
  blocks.dispatchEvent(new Event("change"));
  toast(`You have blocked ${username}.`);
}

/** Nothing for a bot or for oneself. */
export function safetyButtons(username, gameId) {
  if (!username || username === session.username) return null;
  return h(
    "div.row",
    action(".small", "Report", () => report(`Report ${username}`, { username, game: gameId }), {
      "aria-label": `Report ${username}`,
    }),
    action(".small", "Block", () => block(username), { "aria-label": `Block ${username}` }),
  );
}
