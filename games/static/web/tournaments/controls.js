// What the viewer can do about a tournament as an entrant, or as someone who might become one.

import { postOnce, withQuery } from "../api/client.js";
import { session } from "../api/session.js";
import { _, pgettext } from "../languages/gettext.js";
import { action, copyable } from "../ui/buttons.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { moment } from "../ui/words.js";

const OUT = {
  left: _("You have left this tournament, so you rank below all who stayed."),
  removed: _("The organiser has removed you from this tournament."),
  dropped: _("You were dropped, and are not paired again unless the organiser lets you back in."),
};
const AT_RISK = _(
  "You forfeited your last game. If you forfeit the next one too, you are dropped.",
);

export const isOpen = ({ status }) => status === "waiting" || status === "active";
export const organises = (tournament) => tournament.organiser === session.username;
export const at = (tournament, route) => `tournaments/${tournament.id}/${route}/`;
const hasBye = ({ status, stage, standings }) =>
  status === "active" &&
  standings.some((line) => line.username === session.username && line.byes.includes(stage));

const takesEntrants = ({ status, late_entry, stage, stages }) =>
  status === "waiting" || (status === "active" && late_entry && stage < stages);

function whatComes({ stage, stages, next_stage_at }) {
  if (stage === stages) return _("The tournament ends when this stage’s last game is over.");
  return Date.parse(next_stage_at) > Date.now()
    ? _(
        "The next stage begins on {time}, or once this stage’s last game is over if that is later.",
        {
          time: moment(next_stage_at),
        },
      )
    : _("The next stage begins when this stage’s last game is over.");
}

function situation(tournament) {
  const { status, stage, stages, you } = tournament;
  if (!you && status !== "active") return [];
  if (!you && !takesEntrants(tournament)) return [h("p", _("Entry is closed."))];
  if (!you) return [h("p", _("You can still join. You play from the next stage, with no points."))];
  if (you.state !== "playing")
    return [h("p.notice.warning", OUT[you.state] ?? _("You are out of this tournament."))];
  if (status === "waiting")
    return [h("p", _("You have joined. Your games will appear under Your games."))];
  if (status !== "active") return [];
  // Entrants are dropped only as a stage begins, so one must follow their next game.
  const nextGame = you.game && !you.forfeited ? stage : stage + 1;
  return [
    hasBye(tournament) &&
      h("p.notice", _("You have a bye in stage {stage}: no game, and 1 point.", { stage })),
    you.forfeited && h("p", _("You have forfeited your seat in this stage, and a bot plays it.")),
    you.forfeits_running === 1 && nextGame < stages && h("p.notice.warning", AT_RISK),
    (!you.game || you.forfeited) && h("p", whatComes(tournament)),
  ];
}

/** Resolves to the request's body, or to nothing if the player thinks better of it. */
function howToLeave({ you, game }) {
  const choice = (close, style, label, body) => action(style, label, () => close(body));
  const playing = you.game && !you.forfeited;
  return dialog(_("Leave this tournament?"), (close) => [
    h("p", _("You cannot come back. Your points stay, but you rank below all who stay.")),
    playing && h("p", _("You can finish your running game first, or resign it now.")),
    playing &&
      game.rated &&
      h(
        "p.hint",
        _(
          "Resigning costs rating, unless you leave within five minutes of the deal and before you move. That works once in 30 days.",
        ),
      ),
    h(
      "div.row",
      playing && choice(close, ".primary", _("Leave after my game"), { after_game: true }),
      choice(
        close,
        ".danger",
        playing ? _("Resign and leave") : pgettext("a tournament", "Leave"),
        {},
      ),
      choice(close, "", _("Cancel"), null),
    ),
  ]);
}

async function leave(tournament, refresh) {
  const body = tournament.stage ? await howToLeave(tournament) : {};
  if (!body) return;
  await postOnce(at(tournament, "leave"), body);
  const shutOut = tournament.visibility === "private" && !tournament.stage;
  if (shutOut && !organises(tournament)) location.hash = "#/tournaments";
  else await refresh();
}

export function entrantControls(tournament, code, refresh) {
  const { you } = tournament;
  const join = () => postOnce(at(tournament, "join"), { invite_code: code }).then(refresh);
  const toGame = (style, label) => h(`a.button${style}`, { href: `#/games/${you.game}` }, label);
  const buttons = [
    !you &&
      takesEntrants(tournament) &&
      action(organises(tournament) ? "" : ".primary", pgettext("a tournament", "Join"), join),
    you?.game &&
      (you.forfeited ? toGame("", _("Watch")) : toGame(".primary", _("Go to your game"))),
    you?.state === "playing" &&
      isOpen(tournament) &&
      action("", _("Leave the tournament"), () => leave(tournament, refresh)),
  ].filter(Boolean);
  return [situation(tournament), buttons.length > 0 && h("div.row", buttons)];
}

export function sharing(tournament) {
  const { id, visibility, invite_code } = tournament;
  const open = takesEntrants(tournament);
  if (visibility === "private" && !(open && (invite_code || tournament.club))) return null;
  const link = `${location.origin}/#${withQuery(`/tournaments/${id}`, { invite_code })}`;
  return h(
    "section.panel.stack",
    h("h2", _("Share this link")),
    copyable(_("Link to this tournament"), link),
    h(
      "p.hint",
      tournament.club
        ? _("It opens only for members of the club.")
        : open
          ? _("Anyone who has it can join, even if they have to sign up first.")
          : _("Anyone who has it can follow the standings, even if they have to sign up first."),
    ),
  );
}
