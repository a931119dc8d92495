// @ts-check
// The links at the top of every page.

import { inbox } from "../api/inbox.js";
import { session } from "../api/session.js";
import { _, ngettext, number, pgettext } from "../languages/gettext.js";
import { h, icon, redraw, spoken } from "../ui/dom.js";

// Translators: The first three share one line of a phone's screen, so each is one short word.
const PLAY = ["#/", pgettext("navigation", "Play")];
const PLAYER_LINKS = [
  PLAY,
  ["#/clubs", pgettext("navigation", "Clubs")],
  // Translators: It leads to the tournaments.
  ["#/tournaments", pgettext("navigation", "Events")],
];
const MENU_LINKS = [
  ["#/history", pgettext("navigation", "History")],
  ["#/leaderboard", pgettext("navigation", "Leaders")],
  ["#/settings", pgettext("navigation", "Settings")],
];
const VISITOR_LINKS = [PLAY, ["#/rules", pgettext("navigation", "How to play")]];

// It is drawn apart from the links, so that a new turn does not shut the menu.
const badge = h("span.turns");

/** @param {number} turns */
const due = (turns) => [
  h("span.due-count", { "aria-hidden": true }, number(turns)),
  // Translators: Counts the games in which it is the player's turn.
  spoken(ngettext("{count} waiting for you", "{count} waiting for you", turns)),
];

/**
 * On a wide screen the links stand in the row, and there is no button.
 * @param {Element[]} links
 */
function menu(links) {
  const items = h("div.dropdown", { id: "nav-menu", popover: true }, links);
  items.addEventListener("click", () => items.togglePopover(false));
  const button = { type: "button", popovertarget: "nav-menu", "aria-label": _("More pages") };
  return [h("button", { ...button, "data-key": "menu" }, icon("menu")), items];
}

export function showNav() {
  const here = location.hash.split("?")[0] || "#/";
  const turns = inbox.waiting.length;
  const link = (/** @type {string[]} */ [href, label]) =>
    h(
      "a",
      { href, "aria-current": href === here ? "page" : null, "data-key": href },
      label,
      href === "#/" && badge,
    );
  redraw(badge, turns, () => turns > 0 && due(turns));
  redraw(document.getElementById("nav"), [here, Boolean(session.token)], () =>
    session.token ? [PLAYER_LINKS.map(link), menu(MENU_LINKS.map(link))] : VISITOR_LINKS.map(link),
  );
}
