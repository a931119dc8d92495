// Playing again, and why someone cannot.

import { get } from "../api/client.js";
import { readLog, rematch } from "../api/games.js";
import { action } from "../ui/buttons.js";
import { fill, h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { list } from "../ui/words.js";
import { seatName } from "./names.js";

async function again(game) {
  try {
    const next = await rematch(game.id);
    location.hash = `#/games/${next.id}?after=${game.id}`;
    if (game.rematch_id && next.id !== game.rematch_id)
      toast("That rematch was called off, so you have opened a new one.");
  } catch (problem) {
    if (!["game_not_waiting", "game_full"].includes(problem.code)) throw problem;
    location.hash = "#/new";
    toast("The rematch has gone ahead without you. You can set up a table of your own here.");
  }
}

/** A rematch is private, so whoever cannot see it was left out, or has declined it. */
export function rematchOffer(game) {
  const element = h("div.row.rematch");
  const offer = (label) =>
    fill(
      element,
      action(".primary", label, () => again(game), { "data-key": "rematch" }),
    );
  const leftOut = () =>
    fill(
      element,
      h("p", "A rematch was opened, and no seat there is held for you."),
      h("a.button.primary", { href: "#/new" }, "Set up a table"),
      action("", "Ask for a seat", () => again(game)),
    );
  if (!game.rematch_id) offer("Rematch");
  else
    get(`games/${game.rematch_id}/`).then(
      ({ status }) => offer(status === "aborted" ? "Rematch" : "Join the rematch"),
      ({ code }) => (code === "not_found" ? leftOut() : offer("Join the rematch")),
    );
  return element;
}

/**
 * Names those of the old game whom the new table's log does not mention. It does not say why,
 * since a block between two others is their own business.
 */
export async function notInvited(game, oldId) {
  const old = await get(`games/${encodeURIComponent(oldId)}/`).catch(() => null);
  if (!game.you || old?.rematch_id !== game.id) return null;
  const log = await readLog(game.id);
  const missing = old.seats.filter(
    ({ bot, username }) => !bot && !log.some((entry) => entry.username === username),
  );
  const seats = missing.length > 1 ? "their seats were" : "their seat was";
  return (
    missing.length > 0 &&
    `${list(missing.map(seatName))} cannot join this rematch, so ${seats} left open.`
  );
}
