// Who has entered a tournament, and how they stand.

import { send, withQuery } from "../api/client.js";
import { session } from "../api/session.js";
import { _, ngettext, pgettext, rich } from "../languages/gettext.js";
import { action, download } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { playerName } from "../ui/player.js";
import { signed } from "../ui/words.js";
import { entrantCount, points, whyOut } from "./words.js";

const COLUMNS = [pgettext("place in standings", "Rank"), _("Player"), _("Points"), _("Games")];

const entrants = ({ standings }) => [
  h("h2", entrantCount(standings.length)),
  standings.length
    ? h(
        "ul.rows",
        standings.map((line) => h("li", playerName(line, { link: true }))),
      )
    : h("p.muted", _("Nobody has joined yet.")),
];

const notes = (line) =>
  [
    whyOut(line),
    // Translators: a bye is a stage in which an entrant has no game, and gets a point.
    line.byes.length && ngettext("{count} bye", "{count} byes", line.byes.length),
    line.games &&
      // Translators: what breaks a tie: the opponents' mean points, and the card points won.
      _("opponents {mean} · cards {points}", {
        mean: points(line.opponents_points),
        points: line.card_points,
      }),
  ]
    .filter(Boolean)
    .join(" · ");

function correction(made) {
  const change = signed(Math.round(made.points * 100) / 100);
  const sentence = made.reason
    ? // Translators: {change} is a number of points, such as "+0.5".
      _("Corrected by {change}: {reason}")
    : // Translators: {change} is a number of points, such as "+0.5".
      _("Corrected by {change}");
  return h("p.hint.typed-text", rich(sentence, { change, reason: h("bdi", made.reason) }));
}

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
    h("h2", status === "finished" ? _("Final standings") : _("Standings")),
    action(".small", _("Save as CSV"), () => saveCsv(id, code)),
  ),
  h(
    "table.board.tournament-standings",
    h(
      "thead",
      h(
        "tr",
        COLUMNS.map((name, at) => h("th", { scope: "col", class: at === 1 && "who" }, name)),
      ),
    ),
    h("tbody", standings.map(row)),
  ),
  h(
    "p.hint",
    _(
      "A game is worth the share of your opponents that you beat, and a bye 1. Ties go by opponents’ mean points, then by the card points won. Whoever left ranks below all who stayed.",
    ),
  ),
];

export const standings = (tournament, code) =>
  (tournament.stage ? board : entrants)(tournament, code);
