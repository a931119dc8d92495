// Passing messages, for the eye and for screen readers.

import { Problem } from "../api/client.js";
import { _ } from "../languages/gettext.js";
import { h } from "./dom.js";
import { moment } from "./words.js";

export function toast(text) {
  const element = h("p.toast", text);
  // Whatever is outside an open dialog is dimmed, and hidden from screen readers.
  [...document.querySelectorAll("#toasts, dialog[open] .notices")].at(-1).replaceChildren(element);
  setTimeout(() => element.remove(), 3000 + 50 * text.length);
}

export function announce(text) {
  const element = h("p", text);
  document.getElementById("announcer").append(element);
  setTimeout(() => element.remove(), 15_000);
}

// The API's own sentences for these are written for programmers.
const REWORDED = {
  login_again: _("This needs a login from the last 10 minutes. Log out, log in, and try again."),
  muted: _("A moderator has muted you. Settings says for how long, and lets you appeal."),
  not_authenticated: _("You have been logged out. Log in again."),
  stale_version: _("The table changed before your move arrived. Have another look."),
};

/** A sentence for the player about any error. */
export function explain(error) {
  if (!(error instanceof Problem)) {
    console.error(error);
    return _("Something went wrong on this page. Reload it to carry on.");
  }
  const { code, reason, until, errors } = error.body;
  if (code === "suspended") {
    if (!until) return _("Your account is suspended for good. The reason given: {reason}", { reason });
    const values = { time: moment(until), reason };
    return _("Your account is suspended until {time}. The reason given: {reason}", values);
  }
  return errors ? Object.values(errors).flat().join(" ") : (REWORDED[code] ?? error.message);
}
