// Who has entered a tournament, and how they stand.

import { send, withQuery } from "../api/client.js";
import { session } from "../api/session.js";
import { action, download } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { playerName } from "../ui/player.js";
import { count } from "../ui/words.js";
import { points } from "./words.js";

const COLUMNS = ["Rank", "Player", "Points", "Games"];

const entrants = ({ standings }) => [
  h("h2", count(standings.length, "entrant")),
  standings.length
    ? h(
        "ul.rows",
        standings.map((line) => h("li", playerName(line, { link: true }))),
      )
    : h("p.muted", "Nobody has joined yet."),
];

const notes = (line) =>
  [
    line.state !== "playing" && line.state,
    line.byes.length && count(line.byes.length, "bye"),
    line.games && `opponents ${points(line.opponents_points)} · cards ${line.card_points}`,
  ]
    .filter(Boolean)
    .join(" · ");

const correction = (made) =>
  h(
    "p.hint.typed-text",
    `Corrected by ${made.points > 0 ? "+" : "−"}${points(Math.abs(made.points))}`,
    made.reason && [": ", h("bdi", made.reason)],
  );

async function saveCsv(id, code) {
  const path = withQuery(`tournaments/${id}/standings.csv`, { invite_code: code });
  download("crazy-eights-standings.csv", await (await send("GET", path)).blob());
}

// Before any result everyone is first, which deserves no medal.
const row = (line) =>
  h(
    "tr",
    { class: line.username === session.username && "mine" },
    h("td", h("span.place", { "data-rank": line.points > 0 && line.rank }, line.rank ?? "–")),
    h(
      "th",
      { scope: "row" },
      playerName(line, { link: true }),
      h("p.hint", notes(line)),
      line.adjustments.map(correction),
    ),
    h("td", h("b", points(line.points))),
    h("td", line.games),
  );

const board = ({ id, status, standings }, code) => [
  h(
    "div.spread",
    h("h2", status === "finished" ? "Final standings" : "Standings"),
    action(".small", "Save as CSV", () => saveCsv(id, code)),
  ),
  h(
    "table.board.tournament-standings",
    h(
      "thead",
      h(
        "tr",
        COLUMNS.map((name) => h("th", { scope: "col", class: name === "Player" && "who" }, name)),
      ),
    ),
    h("tbody", standings.map(row)),
  ),
  h(
    "p.hint",
    "A game is worth the share of your opponents that you beat, and a bye 1. " +
      "Ties go by opponents’ mean points, then by the card points won. " +
      "Whoever left ranks below all who stayed.",
  ),
];

export const standings = (tournament, code) =>
  (tournament.stage ? board : entrants)(tournament, code);
