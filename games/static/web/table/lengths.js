// How long a game lasts: plain choices, over the three settings that they stand for.

import { _, pgettext } from "../languages/gettext.js";
import { daysNote, inBrief, showDays } from "../plans/days.js";
import { h } from "../ui/dom.js";
import { field, radios, select } from "../ui/forms.js";
import { duration } from "../ui/words.js";
import { MOST_ROUNDS, STANDARD } from "./rules.js";

const [HOUR, DAY] = [3600, 86400];
const TIME_LIMITS = [HOUR / 2, HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY, 30 * DAY, 90 * DAY];

const OPEN_ENDED = { target_score: STANDARD.target_score, max_rounds: "", time_limit_seconds: "" };
const LENGTHS = {
  round: {
    label: _("One round"),
    settings: { ...OPEN_ENDED, max_rounds: 1 },
    hint: (table) => inBrief({ ...table, max_rounds: 1 }),
  },
  week: {
    label: _("A week"),
    settings: { ...OPEN_ENDED, time_limit_seconds: 7 * DAY },
    hint: () => _("To 100 points, but over in 7 days."),
  },
  game: {
    label: _("To 100 points"),
    settings: OPEN_ENDED,
    hint: inBrief,
  },
};

export function lengthFields() {
  const options = Object.entries(LENGTHS).map(([name, { label }]) => [name, label, " "]);
  const times = [
    ["", pgettext("time limit", "None")],
    ...TIME_LIMITS.map((seconds) => [seconds, duration(seconds)]),
  ];
  const number = { type: "number", min: 1, inputmode: "numeric" };
  return [
    radios(pgettext("how long a game lasts", "Length"), "game_length", options, "game"),
    h(
      "div.inline.lengths",
      field(_("Target score"), "target_score", {
        ...number,
        max: 1000,
        value: STANDARD.target_score,
        required: true,
      }),
      field(_("Rounds"), "max_rounds", {
        ...number,
        max: MOST_ROUNDS,
        placeholder: pgettext("number of rounds", "Any"),
      }),
      select(_("Time limit"), "time_limit_seconds", times, ""),
    ),
    daysNote(),
  ];
}

/** A plain choice fills in the settings, and the settings tick the choice that they amount to. */
export function keepLength(elements, changed, rules) {
  const number = (name) => Number(elements[name]?.value ?? 0);
  const [players, bots, turn_seconds] = ["players", "bots", "turn_seconds"].map(number);
  const table = { players, bots, turn_seconds, rules: { scoring: rules.scoring } };
  if (changed?.name === "game_length")
    for (const [name, value] of Object.entries(LENGTHS[changed.value].settings))
      elements[name].value = value;
  for (const radio of elements.game_length) {
    const { settings, hint } = LENGTHS[radio.value];
    radio.checked = Object.entries(settings).every(
      ([name, is]) => elements[name].value === `${is}`,
    );
    radio.parentElement.querySelector("small").textContent = hint(table);
  }
  showDays(elements.players.form, {
    ...table,
    rules: { ...rules, target_score: number("target_score") },
    max_rounds: number("max_rounds"),
    time_limit_seconds: number("time_limit_seconds"),
  });
}

export const limits = ({ max_rounds, time_limit_seconds }) => ({
  ...(max_rounds && { max_rounds: Number(max_rounds) }),
  ...(time_limit_seconds && { time_limit_seconds: Number(time_limit_seconds) }),
});
