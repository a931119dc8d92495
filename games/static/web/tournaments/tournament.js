// One tournament, kept current for as long as it is open.

import { noReply, send, withQuery } from "../api/client.js";
import { pause } from "../api/pause.js";
import { clubLink } from "../clubs/words.js";
import { _, pgettext } from "../languages/gettext.js";
import { postBoard } from "../posts/board.js";
import { tableRules } from "../table/rules.js";
import { report } from "../table/safety.js";
import { action } from "../ui/buttons.js";
import { h, redraw } from "../ui/dom.js";
import { entrantControls, isOpen, organises, sharing } from "./controls.js";
import { explainRefusal } from "./link.js";
import { organiserControls } from "./organiser.js";
import { standings } from "./standings.js";
import { tables } from "./tables.js";
import { format, progress } from "./words.js";

// Every entrant may have the page open, so a large tournament is asked about less often.
const waitMs = (tournament) => (isOpen(tournament) ? 3000 + 10 * tournament.entrants : 30_000);

const heading = (tournament) => [
  h("p.tournament-progress", { role: "status" }, progress(tournament)),
  h(
    "p.muted",
    tournament.club
      ? clubLink(tournament.club)
      : tournament.visibility === "private"
        ? pgettext("kind of tournament", "Private")
        : pgettext("kind of tournament", "Public"),
    tournament.organiser && [" · ", _("organised by {name}", { name: tournament.organiser })],
    ` · ${format(tournament)}`,
  ),
  tournament.description && h("p.typed-text", tournament.description),
];

const reporting = (tournament) =>
  !organises(tournament) &&
  h(
    "div.row",
    action(".small", _("Report this tournament"), () =>
      report(_("Report this tournament"), { tournament: tournament.id }, tournament.name),
    ),
  );

/** Gives the tournament and its ETag, or null if `etag` is still that. */
async function readIfChanged(id, code, etag) {
  try {
    const path = withQuery(`tournaments/${id}/`, { invite_code: code });
    const response = await send("GET", path, { headers: etag && { "If-None-Match": etag } });
    return [await response.json().catch(noReply), response.headers.get("ETag")];
  } catch (problem) {
    if (problem.status === 304) return null;
    throw await explainRefusal(problem, id, code);
  }
}

export async function tournamentPage({ id, query, signal, fail }) {
  const code = query.get("invite_code") ?? "";
  const part = () => h("div.stack.tournament-part");
  const [name, head, own, side, foot] = [h("h1.tournament-name"), h("div"), part(), part(), part()];
  const [board, rules] = [h("section.panel.stack"), h("section.panel.stack")];
  const games = tables(id, code);
  const posts = postBoard(`tournaments/${id}/posts/`, { invite_code: code });
  let tournament;
  let etag;
  let asked = 0;

  async function refresh() {
    const mine = ++asked;
    const changed = await readIfChanged(id, code, etag);
    if (!changed || mine !== asked) return;
    const [read, version] = changed;
    tournament = read;
    // Removed before the start, one is shown that and nothing else of a private tournament.
    const shutOut =
      read.you?.state === "removed" &&
      read.visibility === "private" &&
      !read.invite_code &&
      !read.club &&
      !read.standings.length;
    const { standings: lines, ...facts } = read;
    const entrants = lines.map((line) => [line.username, line.state]).sort();
    name.textContent = read.name;
    board.hidden = shutOut;
    redraw(head, [facts, progress(read)], () => heading(read));
    redraw(own, facts, () => entrantControls(read, code, refresh));
    redraw(board, [read.status, lines], () => standings(read, code));
    redraw(side, [facts, entrants], () => [
      organiserControls(read, refresh, posts.write),
      sharing(read),
    ]);
    redraw(rules, read.game, () => [h("h2", _("The rules of each game")), tableRules(read.game)]);
    redraw(foot, [read.name, shutOut], () => !shutOut && reporting(read));
    if (!shutOut) await Promise.all([games.show(read), posts.load()]);
    if (mine === asked) etag = version;
  }

  async function follow() {
    for (;;) {
      await pause(waitMs(tournament), signal);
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
      h("div.stack", posts.element, board, games.element),
      h("div.stack", side, rules, foot),
    ),
  );
}
