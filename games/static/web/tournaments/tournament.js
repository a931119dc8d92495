// One tournament, kept current for as long as anything in it can change.

import { get } from "../api/client.js";
import { pause } from "../api/pause.js";
import { tableRules } from "../table/rules.js";
import { h, redraw } from "../ui/dom.js";
import { entrantControls, isOpen, organiserControls, sharing } from "./controls.js";
import { standings } from "./standings.js";
import { tables } from "./tables.js";
import { format, progress } from "./words.js";

const REFRESH_MS = 3000;

const heading = (tournament) => [
  h("p.tournament-progress", { role: "status" }, progress(tournament)),
  h(
    "p.muted",
    tournament.visibility === "private" ? "Private" : "Public",
    tournament.organiser && ` · organised by ${tournament.organiser}`,
    ` · ${format(tournament)}`,
  ),
];

export async function tournamentPage({ id, query, signal, fail }) {
  const code = query.get("invite_code") ?? "";
  const [name, head, own] = [h("h1.tournament-name"), h("div"), h("div.stack.tournament-part")];
  const [board, side] = [h("section.panel.stack"), h("div.stack.tournament-part")];
  const games = tables(id);
  let tournament;
  let asked = 0;

  async function refresh() {
    const mine = ++asked;
    const read = await get(`tournaments/${id}/`, { invite_code: code });
    if (mine !== asked) return;
    tournament = read;
    const { status, stage, you, invite_code } = read;
    const entrants = read.standings.map((line) => [line.username, line.state]).sort();
    name.textContent = read.name;
    redraw(head, [progress(read), read.organiser], () => heading(read));
    redraw(own, [status, stage, you], () => entrantControls(read, code, refresh));
    redraw(board, [status, read.standings], () => standings(read));
    redraw(side, [status, invite_code, entrants], () => [
      organiserControls(read, refresh),
      sharing(read),
    ]);
    await games.show(read);
  }

  async function follow() {
    // The games of one that was called off play on.
    while (isOpen(tournament) || (tournament.status === "aborted" && tournament.stage)) {
      await pause(REFRESH_MS, signal);
      if (signal.aborted) return;
      if (document.hidden) continue;
      await refresh().catch((error) => error.passing || error.status === 429 || fail(error));
    }
  }

  await refresh();
  follow();
  return h(
    "div.page",
    h("div.page-head", name, head),
    own,
    h(
      "div.columns",
      h("div.stack", board, games.element),
      h(
        "div.stack",
        side,
        h("section.panel.stack", h("h2", "The rules of each game"), tableRules(tournament.game)),
      ),
    ),
  );
}
