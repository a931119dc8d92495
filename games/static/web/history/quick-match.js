// One button that finds a table, and the kind of game that it looks for.

import { get, postOnce } from "../api/client.js";
import { randomId } from "../api/random.js";
import { _, ngettext, pgettext } from "../languages/gettext.js";
import { action } from "../ui/buttons.js";
import { dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { checkbox, form, radios, select, submit } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { prefer, preference } from "../ui/preferences.js";

const SIZES = [2, 3, 4, 5, 6].map((players) => [players, players]);
const PACES = [
  [
    "days",
    pgettext("pace of a game", "Over days"),
    _("An hour or more for each turn. Play when you have a minute."),
  ],
  ["live", pgettext("pace of a game", "Live"), _("A minute for each turn. Stay at your screen.")],
];
const USUAL = { players: 2, pace: "days", rated: false, preset: "standard" };

const wishes = () => ({ ...USUAL, ...JSON.parse(preference("match") ?? "{}") });

const presets = async () =>
  new Map((await get("server/")).presets.map(({ name, rules }) => [name, rules]));

async function findTable() {
  const { players, pace, rated, preset } = wishes();
  const turn_seconds = pace === "live" ? 60 : null;
  const rules = (await presets()).get(preset);
  const wanted = { players, turn_seconds, rated, rules };
  const game = await postOnce("games/match/", { ...wanted, entropy: randomId() });
  if (game.seats[game.you.seat].away_until)
    toast(_("You are away, so nobody is matched with you until you are back."));
  location.hash = `#/games/${game.id}`;
}

async function choose() {
  const { players, pace, rated, preset } = wishes();
  const [{ daysNote, showDays }, { presetRadios }, offered] = await Promise.all([
    import("../plans/days.js"),
    import("../rules/form.js"),
    presets(),
  ]);
  const tell = (element) =>
    showDays(element, {
      players: Number(element.elements.players.value),
      turn_seconds: element.elements.pace.value === "live" ? 60 : 86400,
      rules: offered.get(element.elements.preset.value),
    });
  return dialog(_("Quick match"), (close) => {
    const element = form(
      (values) => {
        const chosen = { ...values, players: Number(values.players), rated: "rated" in values };
        prefer("match", JSON.stringify(chosen));
        close();
      },
      select(_("Players"), "players", SIZES, players),
      radios(_("Pace"), "pace", PACES, pace),
      presetRadios(offered, preset),
      daysNote(),
      checkbox(
        pgettext("kind of table", "Rated"),
        "rated",
        rated,
        _("Counts for the leaderboard."),
      ),
      submit(_("Save")),
    );
    element.addEventListener("input", () => tell(element));
    tell(element);
    return element;
  });
}

export const matchButton = () => action(".primary", _("Quick match"), findTable);

const liveTable = (players, rated) =>
  rated
    ? ngettext(
        "Quick match: {count} player, live, rated.",
        "Quick match: {count} players, live, rated.",
        players,
      )
    : ngettext(
        "Quick match: {count} player, live, unrated.",
        "Quick match: {count} players, live, unrated.",
        players,
      );

const slowTable = (players, rated) =>
  rated
    ? ngettext(
        "Quick match: {count} player, over days, rated.",
        "Quick match: {count} players, over days, rated.",
        players,
      )
    : ngettext(
        "Quick match: {count} player, over days, unrated.",
        "Quick match: {count} players, over days, unrated.",
        players,
      );

function presetSentence(name) {
  const known = { family: _("It has the family rules."), plain: _("It has the plain rules.") };
  return known[name] ?? _("It has the {name} rules.", { name });
}

/** A line that says what the button looks for, with a way to change it. */
export function matchTerms() {
  const terms = h("span");
  const describe = () => {
    const { players, pace, rated, preset } = wishes();
    const kind = (pace === "live" ? liveTable : slowTable)(players, rated);
    fill(terms, kind, " ", preset !== USUAL.preset && [presetSentence(preset), " "]);
  };
  describe();
  const change = h(
    "button.as-link",
    {
      type: "button",
      "aria-label": _("Change the quick match"),
      onclick: () => choose().then(describe),
    },
    pgettext("button", "Change"),
  );
  return h("p.terms", terms, change);
}
