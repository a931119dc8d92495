// Playing again, and why someone cannot.

import { get } from "../api/client.js";
import { hasOpenSeat, readLog, rematch } from "../api/games.js";
import { _ } from "../languages/gettext.js";
import { action } from "../ui/buttons.js";
import { fill, h, redraw } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { list } from "../ui/words.js";
import { seatName } from "./names.js";
import { blockedNames } from "./safety.js";

// How many of the viewer's latest games are searched for the one that a table is the rematch of.
const RECENT = 25;

async function again(game) {
  try {
    const next = await rematch(game.id);
    location.hash = `#/games/${next.id}?after=${game.id}`;
    if (game.rematch_id && next.id !== game.rematch_id)
      toast(_("That rematch was called off, so you have opened a new one."));
  } catch (problem) {
    if (!["game_not_waiting", "game_full"].includes(problem.code)) throw problem;
    location.hash = "#/new";
    toast(_("The rematch has gone ahead without you. You can set up a table of your own here."));
  }
}

/**
 * Why asking for a seat is bound to fail, if the viewer has a right to know. `problem` is the
 * refusal to show the rematch. Someone else's block stays hidden until the viewer runs into it.
 */
async function obstacle(game, problem) {
  if (problem.body.started) return _("The rematch has gone ahead without you.");
  if (problem.body.removed) return _("The host of the rematch has freed your seat.");
  const blocked = await blockedNames().catch(() => new Set());
  const names = game.seats.filter(({ username }) => blocked.has(username)).map(seatName);
  if (!names.length) return null;
  return _("A rematch was opened without you, as you have blocked {names}.", { names: list(names) });
}

export const canRematch = (game) => game.you && !game.tournament && game.status === "finished";

const GOING_TO = {
  waiting: _("Go to the rematch"),
  active: _("Go to the rematch"),
  finished: _("See the rematch"),
};

/** {label} to ask for a seat, {link} to go to the one held, or {reason, label} why there is none. */
async function prospect(game) {
  if (!game.rematch_id) return { label: _("Rematch") };
  try {
    const { status, you } = await get(`games/${game.rematch_id}/`);
    if (status === "aborted") return { label: _("Rematch") };
    return you ? { link: GOING_TO[status] } : { label: _("Join the rematch") };
  } catch (problem) {
    // A rematch is private, so whoever cannot see it was left out, or has declined it.
    if (problem.code !== "not_found") return null;
    const reason = await obstacle(game, problem);
    if (reason) return { reason };
    const unheld = _("A rematch was opened, and no seat there is held for you.");
    return { reason: unheld, label: _("Ask for a seat") };
  }
}

/** Gives the result's offer of a rematch, and `show(game)` to keep it true as the rematch goes on. */
export function rematchOffer() {
  const element = h("div.row.rematch");
  const key = { "data-key": "rematch" };
  let latest = null;
  let checking = false;

  const explanation = (words) => [
    h("p", { role: "status" }, words),
    h("a.button.primary", { href: "#/new", ...key }, _("Set up a table")),
  ];

  const ask = () =>
    again(latest).catch((problem) => {
      if (!["blocked", "removed"].includes(problem.code)) throw problem;
      fill(element, explanation(problem.message));
    });

  const draw = ({ reason, label, link }) => [
    reason && explanation(reason),
    label && action(reason ? "" : ".primary", label, ask, key),
    link && h("a.button.primary", { href: `#/games/${latest.rematch_id}`, ...key }, link),
  ];

  async function show(game) {
    latest = game;
    if (checking || !canRematch(game)) return;
    checking = true;
    const found = await prospect(game);
    checking = false;
    if (found) redraw(element, [found, game.rematch_id], () => draw(found));
    else if (!element.firstChild) redraw(element, null, () => draw({ label: _("Join the rematch") }));
  }

  return { element, show };
}

/** The game that `game` is the rematch of. Only the old one has the link between them. */
async function predecessor(game, oldId) {
  const candidates = oldId
    ? [await get(`games/${encodeURIComponent(oldId)}/`)]
    : (await get("me/games/", { order: "finished", limit: RECENT })).results;
  return candidates.find((old) => old.rematch_id === game.id);
}

/** The seats of the old game whose players the new table's log does not mention. */
async function neverInvited(game, oldId) {
  const old = await predecessor(game, oldId);
  if (!old) return [];
  const log = await readLog(game.id);
  return old.seats.filter(
    ({ bot, username }) => !bot && !log.some((entry) => !entry.bot && entry.username === username),
  );
}

// Not a plural form: with no number in the sentence, 21 names are as many as 2.
const leftOutSentence = (names) =>
  names.length > 1
    ? _("{names} cannot join this rematch, so their seats were left open.", { names: list(names) })
    : _("{name} cannot join this rematch, so their seat was left open.", { name: names[0] });

/**
 * Gives a notice that names those whom a rematch left out, and `show(game)` to keep it true. It
 * does not say why, since a block between two others is their own business.
 */
export async function leftOutNotice(first, oldId) {
  const possible = first.visibility === "private" && (first.you || first.invited);
  // The table is of use without the notice, and its own requests report any trouble.
  let missing =
    possible && hasOpenSeat(first) ? await neverInvited(first, oldId).catch(() => []) : [];
  const element = h("p.notice.warning");

  function show(game) {
    const here = ({ username }) => username && game.seats.some((s) => s.username === username);
    missing = missing.filter((seat) => !here(seat));
    element.hidden = !missing.length || !hasOpenSeat(game);
    element.textContent = element.hidden ? "" : leftOutSentence(missing.map(seatName));
  }

  /** Reads the names again, since an account may have been deleted or renamed. */
  async function refresh() {
    if (missing.length) missing = await neverInvited(first, oldId).catch(() => missing);
  }

  return { element, show, refresh };
}
