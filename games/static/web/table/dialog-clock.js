// @ts-check
// A dialog covers the table's clock, so each open one shows the player's own while it is short.

import { _ } from "../languages/gettext.js";
import { countdown } from "../ui/countdown.js";
import { h } from "../ui/dom.js";
import { secondsUntil } from "../ui/words.js";

const SHORT_SECONDS = 3600;

/**
 * Gives `show()`, to call when the table changes. A dialog that opens gets the clock by itself.
 * @param {import("./feed.js").Feed} feed
 * @param {AbortSignal} signal
 */
export function dialogClock(feed, signal) {
  function show() {
    const deadline = feed.myDeadline;
    const short = deadline && secondsUntil(deadline) <= SHORT_SECONDS;
    for (const head of document.querySelectorAll("dialog .dialog-head")) {
      const shown = head.parentElement?.querySelector(".dialog-clock");
      if (short && shown?.querySelector("time")?.dateTime === deadline) continue;
      shown?.remove();
      if (!short) continue;
      const clock = countdown(deadline, feed.game.turn_seconds / 4);
      head.after(h("p.notice.warning.dialog-clock", h("b", _("It is your turn.")), clock));
    }
  }
  const observer = new MutationObserver(show);
  observer.observe(document.body, { childList: true });
  signal.addEventListener("abort", () => observer.disconnect());
  return { show };
}
