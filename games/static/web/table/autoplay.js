// Letting the server make the moves that leave no choice.

import { post } from "../api/client.js";
import { _ } from "../languages/gettext.js";
import { action } from "../ui/buttons.js";
import { h, icon } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { prefer, preference } from "../ui/preferences.js";
import { isMine } from "./names.js";
import { isSlow } from "./rules.js";

export const AUTOPLAY =
  _("Autoplay moves when you have no choice. Others can tell that you had none.");

const tried = (game) => `eights.autoplay-tried.${game.id}`;

export const autoplayIsOn = (game) => game.you?.autoplay === "forced";

export async function switchAutoplay(feed) {
  const on = !autoplayIsOn(feed.game);
  const view = await post(`games/${feed.game.id}/autoplay/`, { mode: on ? "forced" : "off" });
  // Whoever has used the switch needs no more offers at this table.
  sessionStorage.setItem(tried(view), "yes");
  feed.add([], view);
  toast(on ? [_("Switched on."), AUTOPLAY].join(" ") : _("Autoplay is off. Every turn waits for you."));
}

/** Whether to offer it unasked: at a slow table where other people would be kept waiting. */
export const worthOffering = (game) =>
  isSlow(game) &&
  !autoplayIsOn(game) &&
  preference("autoplay-offer") !== "declined" &&
  !sessionStorage.getItem(tried(game)) &&
  game.seats.some(({ seat, bot, forfeited }) => !bot && !forfeited && !isMine(game, seat));

export function autoplayOffer(feed, onDeclined) {
  const decline = () => {
    prefer("autoplay-offer", "declined");
    onDeclined();
  };
  return h(
    "div.notice.offer",
    h("p", AUTOPLAY),
    action(".small", _("Turn on"), () => switchAutoplay(feed), { "aria-label": _("Turn on autoplay") }),
    h(
      "button.icon-button",
      { type: "button", "aria-label": _("Do not offer autoplay again"), onclick: decline },
      icon("close"),
    ),
  );
}
