// One button that finds a table, and the kind of game that it looks for.

import { get, postOnce } from "../api/client.js";
import { randomId } from "../api/random.js";
import { action } from "../ui/buttons.js";
import { dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { checkbox, form, radios, select, submit } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { prefer, preference } from "../ui/preferences.js";

const SIZES = [2, 3, 4, 5, 6].map((players) => [players, players]);
const PACES = [
  ["days", "Over days", "An hour or more for each turn. Play when you have a minute."],
  ["live", "Live", "A minute for each turn. Stay at your screen."],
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
    toast("You are away, so nobody is matched with you until you are back.");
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
  return dialog("Quick match", (close) => {
    const element = form(
      (values) => {
        const chosen = { ...values, players: Number(values.players), rated: "rated" in values };
        prefer("match", JSON.stringify(chosen));
        close();
      },
      select("Players", "players", SIZES, players),
      radios("Pace", "pace", PACES, pace),
      presetRadios(offered, preset),
      daysNote(),
      checkbox("Rated", "rated", rated, "Counts for the leaderboard."),
      submit("Save"),
    );
    element.addEventListener("input", () => tell(element));
    tell(element);
    return element;
  });
}

export const matchButton = () => action(".primary", "Quick match", findTable);

/** A line that says what the button looks for, with a way to change it. */
export function matchTerms() {
  const terms = h("span");
  const describe = () => {
    const { players, pace, rated, preset } = wishes();
    const speed = pace === "live" ? "live" : "over days";
    fill(
      terms,
      `Quick match: ${players} players, ${speed}, ${rated ? "rated" : "unrated"}. `,
      preset === USUAL.preset ? "" : `It has the ${preset} rules. `,
    );
  };
  describe();
  const change = h(
    "button.as-link",
    { type: "button", "aria-label": "Change the quick match", onclick: () => choose().then(describe) },
    "Change",
  );
  return h("p.terms", terms, change);
}
