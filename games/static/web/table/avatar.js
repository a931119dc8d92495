import { h, icon } from "../ui/dom.js";
import { seatLabel } from "./names.js";

/** A disc with an initial, in a colour that follows from the name. */
export function avatar({ username, display_name, bot }) {
  const hue = [...(username ?? "")].reduce(
    (sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360,
    0,
  );
  const kind = bot ? ".bot" : username ? "" : ".nobody";
  return h(
    `span.avatar${kind}`,
    { "aria-hidden": true, vars: { hue } },
    bot ? icon("bot") : [...(display_name || username || "")][0]?.toUpperCase(),
  );
}

export const profileLink = (seat) => seatLabel(seat, true);
