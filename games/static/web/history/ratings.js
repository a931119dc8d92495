// A rating over time, and how two players have fared against each other.

import { _, ngettext, pgettext, rich } from "../languages/gettext.js";
import { h, spoken, svg } from "../ui/dom.js";
import { paged } from "../ui/paged.js";
import { day, number, signed } from "../ui/words.js";

export const UNCHANGED = _(
  "±0: nobody gains rating from a forfeit, from last place alone or before a round has ended, and an expected result may move it by less than a point. Leaving a tournament just after a deal can be free too.",
);

export const ratingChange = (change) =>
  h(
    "span.change",
    {
      class: change > 0 ? "up" : change < 0 && "down",
      title: change ? _("Change in rating") : UNCHANGED,
    },
    // Translators: {change} is such as "+12". Only screen readers are told what is in <unseen>.
    rich(_("<unseen>Rating </unseen>{change}"), { unseen: spoken, change: signed(change) }),
  );

/** Round numbers that enclose the ratings, highest first. */
function gridLines(ratings) {
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const step = [10, 25, 50, 100, 250].find((each) => high - low <= 3 * each) ?? 500;
  const bottom = step * Math.floor(low / step);
  const steps = Math.max(1, Math.ceil((high - bottom) / step));
  return Array.from({ length: steps + 1 }, (_, line) => bottom + step * (steps - line));
}

/** `changes` is newest first. Each game takes the same width, however long it was in coming. */
function graph(changes) {
  const oldest = changes.at(-1);
  const ratings = [oldest.rating - oldest.change, ...changes.map((row) => row.rating).reverse()];
  const lines = gridLines(ratings);
  const depth = (rating) => (100 * (lines[0] - rating)) / (lines[0] - lines.at(-1));
  const points = ratings.map((rating, at) => `${(100 * at) / changes.length},${depth(rating)}`);
  // As text, since a rating is written without a separator of thousands.
  const [first, last, best] = [ratings[0], ratings.at(-1), Math.max(...ratings)].map(String);
  const story = _("Rating graph. From {first} to {last}, and at best {best}.", {
    first,
    last,
    best,
  });
  return h(
    "div.rating-graph",
    { role: "img", "aria-label": story },
    h(
      "div.levels",
      lines.map((line) => h("span", line)),
    ),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      lines.map((line) => svg("path.level", { d: `M0,${depth(line)}H100` })),
      svg("polygon", { points: `0,100 ${points.join(" ")} 100,100` }),
      svg("polyline", { points: points.join(" ") }),
      svg("path.latest", { d: `M${points.at(-1)}h0` }),
    ),
    h("div.dates", h("span", day(oldest.at)), h("span", day(changes[0].at))),
  );
}

const changeRow = ({ at, rating, change, game }) =>
  h(
    "li.spread",
    game ? h("a", { href: `#/games/${game}` }, day(at)) : h("span", day(at)),
    h("span.row", ratingChange(change), h("b", rating)),
  );

/** `page` is the first of users/NAME/ratings/. */
export function ratingPanel({ provisional }, page) {
  if (!page.results.length) return null;
  const rows = h("ul.rows");
  return h(
    "section.panel.stack",
    h(
      "div.spread",
      h("h2", _("Rating")),
      page.next &&
        h(
          "span.hint",
          ngettext(
            "The last {count} rated game",
            "The last {count} rated games",
            page.results.length,
          ),
        ),
    ),
    graph(page.results),
    provisional &&
      h(
        "p.hint",
        _("Provisional until 5 rated games with a finished round, against 3 or more people."),
      ),
    page.results.some(({ change }) => change === 0) && h("p.hint", UNCHANGED),
    h(
      "details",
      h("summary", _("Game by game")),
      h("div.stack", rows, paged(rows, page, changeRow)),
    ),
  );
}

// Translators: under the number of games in which that player finished ahead of another.
const aheadLabel = (name) => (name ? _("{name} ahead", { name }) : _("You ahead"));

const neverMet = (one, other) =>
  one
    ? _("{one} and {other} have not finished a game together.", { one, other })
    : _("You and {name} have not finished a game together.", { name: other });

/**
 * `record` is the reply of users/ONE/versus/OTHER/. `one` and `other` are how to name them, and
 * `one` is null for the viewer.
 */
export function versusPanel(one, other, { games, ahead, behind, level }) {
  const share = (kind, number) => number > 0 && h(`span.${kind}`, { vars: { share: number } });
  const figure = (kind, name, times) => h(`div.${kind}`, h("dt", name), h("dd", number(times)));
  return h(
    "section.panel.stack.versus",
    h(
      "div.spread",
      h("h2", _("Head to head")),
      games > 0 && h("span.hint", ngettext("{count} game", "{count} games", games)),
    ),
    games
      ? [
          h(
            "dl",
            figure("ahead", aheadLabel(one), ahead),
            figure("level", pgettext("games that two players tied", "Level"), level),
            figure("behind", aheadLabel(other), behind),
          ),
          h("div.shares", share("ahead", ahead), share("level", level), share("behind", behind)),
        ]
      : h("p.muted", neverMet(one, other)),
  );
}
