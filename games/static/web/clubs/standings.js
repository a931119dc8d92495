// @ts-check
// A club's standings, for a period in the reader's own time zone.

import { get, send, serverNow, withQuery } from "../api/client.js";
import { session } from "../api/session.js";
import { _, pgettext } from "../languages/gettext.js";
import { points } from "../tournaments/words.js";
import { action, download } from "../ui/buttons.js";
import { fill, h, redraw } from "../ui/dom.js";
import { field, select } from "../ui/forms.js";
import { explain } from "../ui/notices.js";
import { paged } from "../ui/paged.js";
import { playerName } from "../ui/player.js";
import { prefer, preference } from "../ui/preferences.js";
import { number } from "../ui/words.js";

const PERIODS = [
  ["month", _("This month")],
  ["last month", _("Last month")],
  ["year", _("This year")],
  ["last year", _("Last year")],
  ["all", _("All time")],
  ["dates", _("Other dates")],
];
const COLUMNS = [
  pgettext("place in standings", "Rank"),
  _("Player"),
  _("Points"),
  _("Games"),
  _("Wins"),
];
const FIRST_SHOWN = 25;

/**
 * When a period begins, and when the next one does.
 * @param {Record<string, string>} values The form's.
 * @returns {(Date | null)[]}
 */
function bounds({ period, since, until }) {
  const now = new Date(serverNow());
  const [year, month] = [now.getFullYear(), now.getMonth()];
  const after = until ? new Date(`${until}T00:00`) : null;
  after?.setDate(after.getDate() + 1);
  const known = {
    month: [new Date(year, month)],
    "last month": [new Date(year, month - 1), new Date(year, month)],
    year: [new Date(year, 0)],
    "last year": [new Date(year - 1, 0), new Date(year, 0)],
    dates: [since ? new Date(`${since}T00:00`) : null, after],
  };
  return known[/** @type {keyof known} */ (period)] ?? [];
}

/** @param {Record<string, string>} values */
function toQuery(values) {
  const [start, next] = bounds(values);
  // The server counts microseconds.
  const end = next && new Date(next.getTime() - 1).toISOString().replace("Z", "999Z");
  return { since: start?.toISOString(), until: end };
}

/** @param {Schemas["ClubStanding"]} line */
const row = (line) =>
  h(
    "tr",
    { class: line.username === session.username && "mine" },
    h("td", h("span.place", { "data-rank": line.points > 0 && line.rank }, line.rank)),
    h("th", { scope: "row" }, playerName(line, { link: true })),
    h("td", h("b", points(line.points))),
    h("td", number(line.games)),
    h("td", number(line.wins)),
  );

/** @param {{results: Schemas["ClubStanding"][]}} page */
function board(page) {
  if (!page.results.length) return h("p.muted", _("No game of this club finished in that time."));
  const heads = COLUMNS.map((name, at) =>
    h("th", { scope: "col", class: at === 1 && "who" }, name),
  );
  const body = h("tbody");
  return [
    h("table.board.club-standings", h("thead", h("tr", heads)), body),
    paged(body, page, row),
    h("p.hint", _("A game is worth the share of your opponents that you beat, from 0 to 1.")),
  ];
}

/**
 * Gives the panel, and `load()` to read the standings again.
 * @param {string} id
 */
export function standings(id) {
  const [results, trouble] = [h("div.stack"), h("p.error", { role: "status" })];
  const day = { tag: "input", type: "date", min: "2000-01-01", max: "2999-12-31" };
  const dates = h(
    "div.inline",
    field(pgettext("first date", "From"), "since", day),
    field(pgettext("last date", "To"), "until", day),
  );
  const choice = select(_("Period"), "period", PERIODS, preference("club-period") ?? "year", "");
  const form = h("form.stack", { onchange: choose, onsubmit: choose }, choice, dates);
  const values = () => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
  let asked = 0;

  function fault() {
    const { period, since, until } = values();
    const backwards = period === "dates" && since && until && until < since;
    return backwards ? _("The first date is after the second. Swap them.") : "";
  }

  async function load() {
    const mine = ++asked;
    dates.hidden = values().period !== "dates";
    trouble.textContent = fault();
    results.hidden = Boolean(fault());
    if (results.hidden) return;
    const page = await get(`clubs/${id}/standings/`, { ...toQuery(values()), limit: FIRST_SHOWN });
    if (mine === asked) redraw(results, page, () => board(page));
  }

  /** @param {Event} event */
  function choose(event) {
    event.preventDefault();
    if (values().period !== "dates") prefer("club-period", values().period);
    load().catch((error) => {
      results.hidden = true;
      fill(trouble, explain(error));
    });
  }

  async function save() {
    if (fault()) return;
    const path = withQuery(`clubs/${id}/standings.csv`, toQuery(values()));
    const response = /** @type {Response} */ (await send("GET", path));
    download("crazy-eights-club.csv", await response.blob());
  }

  const head = h("div.spread", h("h2", _("Standings")), action(".small", _("Save as CSV"), save));
  return { element: h("section.panel.stack", head, form, trouble, results), load };
}
