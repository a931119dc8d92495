// A tournament's games, a stage at a time.

import { get } from "../api/client.js";
import { isOver } from "../api/games.js";
import { _, pgettext } from "../languages/gettext.js";
import { action } from "../ui/buttons.js";
import { h, redraw } from "../ui/dom.js";
import { explain, toast } from "../ui/notices.js";
import { plainName } from "../ui/player.js";
import { ordinal } from "../ui/words.js";

const PAGE = 20;
// Beyond this, so many pages may be open that each reads the tables only if its viewer asks.
const MANY_ENTRANTS = 64;

function state(game) {
  if (game.status === "aborted") return pgettext("a game", "called off");
  if (game.voided) return pgettext("a game", "voided");
  return isOver(game) ? pgettext("a game", "finished") : pgettext("a game", "being played");
}

// The page hears of results and not of moves, so it shows no score that could be out of date.
function seatWords(seat) {
  if (!seat.rank) return plainName(seat);
  const values = { place: ordinal(seat.rank), name: plainName(seat), score: seat.score };
  // Translators: {place} is such as "1st".
  if (seat.forfeited) return _("{place} {name} (forfeited)", values);
  // Translators: such as "1st ana (104)".
  return _("{place} {name} ({score})", values);
}

const row = (game, at) =>
  h(
    "li.game-row",
    h(
      "div.about",
      h(
        "a",
        { href: `#/games/${game.id}`, "data-key": game.id },
        _("Table {number}", { number: at + 1 }),
      ),
      h("span.muted", ` · ${state(game)}`),
      h("p", [...game.seats].sort((a, b) => a.rank - b.rank).map(seatWords).join(", ")),
    ),
    game.you && h("span.tag", pgettext("a table", "yours")),
  );

/** Gives the panel, and `show(tournament)`, which reads the games of the chosen stage again. */
export function tables(id, code) {
  const [tabs, body] = [h("div.row"), h("div.stack")];
  const element = h("section.panel.stack", { hidden: true }, h("h2", _("Tables")), tabs, body);
  let chosen = null; // The latest stage, until the viewer picks an earlier one.
  let pages = 1;
  let asked = 0;
  let wanted = false;

  async function read(stage) {
    const query = { stage, limit: PAGE, invite_code: code };
    const found = [await get(`tournaments/${id}/games/`, query)];
    while (found.length < pages && found.at(-1).next) found.push(await get(found.at(-1).next));
    return [found.flatMap((page) => page.results), Boolean(found.at(-1).next)];
  }

  async function show(tournament) {
    if (!tournament.stage) return;
    element.hidden = false;
    if (tournament.entrants > MANY_ENTRANTS && !wanted) {
      const reveal = () => {
        wanted = true;
        return show(tournament);
      };
      redraw(tabs, [tournament], () => action("", _("Show the tables"), reveal));
      return;
    }
    const [stage, mine] = [chosen ?? tournament.stage, ++asked];
    const [games, more] = await read(stage);
    if (mine !== asked) return;
    const choose = (number) => {
      [chosen, pages] = [number === tournament.stage ? null : number, 1];
      show(tournament).catch((error) => toast(explain(error)));
    };
    const showMore = () => {
      pages += 1;
      return show(tournament);
    };
    const tab = (_unused, at) =>
      h(
        "button.button.small",
        {
          type: "button",
          class: at + 1 === stage && "primary",
          "aria-pressed": at + 1 === stage,
          "data-key": `stage-${at + 1}`,
          onclick: () => choose(at + 1),
        },
        _("Stage {stage}", { stage: at + 1 }),
      );
    const byes = tournament.standings.filter((line) => line.byes.includes(stage)).map(plainName);
    redraw(tabs, [stage, tournament.stage], () => Array.from({ length: tournament.stage }, tab));
    redraw(body, [games.map((game) => [game.id, state(game), game.seats.map(seatWords)])], () => [
      byes.map((name) => h("p", _("{name} has a bye, which is worth 1 point.", { name }))),
      h("ul.rows", games.map(row)),
      more && action("", _("Show more"), showMore, { "data-key": "more" }),
    ]);
  }

  return { element, show };
}
