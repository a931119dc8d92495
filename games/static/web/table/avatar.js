import { h, icon } from "../ui/dom.js";
import { seatName } from "./names.js";

/** A disc with an initial, in a colour that follows from the name. */
export function avatar({ username, bot }) {
  const hue = [...(username ?? "")].reduce(
    (sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360,
    0,
  );
  const kind = bot ? ".bot" : username ? "" : ".nobody";
  return h(
    `span.avatar${kind}`,
    { "aria-hidden": true, vars: { hue } },
    bot ? icon("bot") : username?.[0].toUpperCase(),
  );
}

export const profileLink = (seat) =>
  seat.username
    ? h("a.name", { href: `#/players/${seat.username}` }, seat.username)
    : h("span.name", seatName(seat));
