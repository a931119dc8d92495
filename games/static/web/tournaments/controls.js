// What the viewer can do about a tournament: as an entrant, and as its organiser.

import { post, postOnce, request, withQuery } from "../api/client.js";
import { session } from "../api/session.js";
import { action, copyable } from "../ui/buttons.js";
import { confirmed, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { form, select, submit } from "../ui/forms.js";
import { count, day } from "../ui/words.js";

const OUT = {
  left: "You have left this tournament.",
  removed: "The organiser has removed you, so you are not paired again.",
  dropped: "You are not paired again, after two forfeits running or a suspension.",
};

export const isOpen = ({ status }) => status === "waiting" || status === "active";
const organises = (tournament) => tournament.organiser === session.username;
const at = (tournament, route) => `tournaments/${tournament.id}/${route}/`;

function situation({ status, stage, stages, you }) {
  if (you.state !== "playing") return OUT[you.state];
  if (status === "waiting") return "You have joined. Your games will appear under Your games.";
  if (you.game || status !== "active") return null;
  const next = stage < stages ? "The next stage begins" : "The tournament ends";
  return `${next} when this stage’s last game is over.`;
}

async function leave(tournament, refresh) {
  const cost = "This resigns your running game, and you cannot come back. Your points stay.";
  if (tournament.stage && !(await confirmed("Leave this tournament?", cost, "Leave"))) return;
  await postOnce(at(tournament, "leave"));
  const shutOut = tournament.visibility === "private" && !tournament.stage;
  if (shutOut && !organises(tournament)) location.hash = "#/tournaments";
  else await refresh();
}

export function entrantControls(tournament, code, refresh) {
  const { status, you } = tournament;
  const join = () => postOnce(at(tournament, "join"), { invite_code: code }).then(refresh);
  const words = you && situation(tournament);
  const buttons = [
    !you && status === "waiting" && action(organises(tournament) ? "" : ".primary", "Join", join),
    you?.game && h("a.button.primary", { href: `#/games/${you.game}` }, "Go to your game"),
    you?.state === "playing" &&
      isOpen(tournament) &&
      action("", "Leave the tournament", () => leave(tournament, refresh)),
  ].filter(Boolean);
  return [words && h("p", words), buttons.length > 0 && h("div.row", buttons)];
}

function removal(tournament, names, refresh) {
  const effect = tournament.stage
    ? "They are not paired again. A running game plays on, and their points stay."
    : "They cannot join again.";
  return dialog("Remove an entrant", (close) =>
    form(
      async ({ username }) => {
        await request("DELETE", at(tournament, `entrants/${username}`));
        close();
        await refresh();
      },
      select(
        "Entrant",
        "username",
        names.map((name) => [name, name]),
        names[0],
        effect,
      ),
      submit("Remove", ".danger"),
    ),
  );
}

export function organiserControls(tournament, refresh) {
  if (!organises(tournament) || !isOpen(tournament)) return null;
  const playing = tournament.standings.filter((line) => line.state === "playing");
  const names = playing.map((line) => line.username).filter((name) => name !== session.username);
  const waiting = tournament.status === "waiting";
  const start = async () => {
    const effect = `The first games are dealt for ${count(playing.length, "entrant")}, and nobody else can join.`;
    if (await confirmed("Start the tournament?", effect, "Start"))
      await postOnce(at(tournament, "start")).then(refresh);
  };
  const callOff = async () => {
    const effect = "No further stage is paired. Games that are running play on.";
    if (await confirmed("Call the tournament off?", effect, "Call it off"))
      await post(at(tournament, "abort")).then(refresh);
  };
  return h(
    "section.panel.stack",
    h("h2", "You are the organiser"),
    waiting &&
      h(
        "p.muted",
        "You play only if you join. ",
        playing.length < 2 && "It can start once two have joined. ",
        tournament.expires_at && `Start it by ${day(tournament.expires_at)}, or it is called off.`,
      ),
    h(
      "div.row",
      waiting && playing.length > 1 && action(".primary", "Start now", start),
      names.length > 0 && action("", "Remove an entrant", () => removal(tournament, names, refresh)),
      action("", "Call off", callOff),
    ),
  );
}

export function sharing({ id, status, visibility, invite_code }) {
  if (visibility === "private" && !(status === "waiting" && invite_code)) return null;
  const link = `${location.origin}/#${withQuery(`/tournaments/${id}`, { invite_code })}`;
  const verb = status === "waiting" ? "join" : "follow the standings";
  return h(
    "section.panel.stack",
    h("h2", "Share this link"),
    copyable("Link to this tournament", link),
    h("p.hint", `Anyone who has it can ${verb}, even if they have to sign up first.`),
  );
}
