// @ts-check
// How many days a game takes for people who look at it once or twice a day.

import { _, ngettext } from "../languages/gettext.js";
import { h, redraw } from "../ui/dom.js";

const [HOUR, DAY] = [3600, 86400];
const HOUSE_RULES = _("House rules can change it.");

/**
 * By seats: the days of one round, of a game to 100 points, and of one in which the lowest score
 * wins. Each is by hand, with autoplay and with plans, at one look a day.
 * These are the medians of `eights manage simulate_waits --lengths`.
 * @type {Record<number, number[][]>}
 */
const DAYS = {
  2: [[14, 6, 2], [81, 31, 11], [76, 28, 12]],
  3: [[17, 8, 3], [57, 27, 9], [71, 33, 12]],
  4: [[18, 10, 4], [43, 23, 8], [70, 37, 14]],
  5: [[20, 11, 4], [38, 21, 7], [77, 42, 15]],
  6: [[22, 12, 4], [39, 21, 7], [85, 47, 16]],
  7: [[21, 11, 4], [24, 13, 5], [83, 43, 18]],
  8: [[19, 9, 5], [20, 9, 5], [74, 33, 19]],
};

/**
 * @typedef {object} Length
 * @property {number} players
 * @property {number} [bots]
 * @property {number} turn_seconds
 * @property {number} [max_rounds]
 * @property {number} [time_limit_seconds]
 * @property {{ target_score?: number, scoring?: string }} [rules]
 * @property {boolean} [autoplay] Whether the seats start with it.
 */

/**
 * Days by hand, with autoplay and with plans, if no time limit ends the game. Bots take no time.
 * @type {(length: Length) => number[]}
 */
function daysOf({ players, bots = 0, max_rounds, rules }) {
  const [round, usual, lowest] = DAYS[players];
  const whole = rules?.scoring === "lowest_wins" ? lowest : usual;
  return round.map((one, at) => {
    const toTarget = Math.max(one, (whole[at] * (rules?.target_score || 100)) / 100);
    const days = Math.min(toTarget, one * (max_rounds || Infinity));
    return Math.max(1, Math.round((days * (players - bots)) / players));
  });
}

/** @type {(length: Length) => boolean} */
const isOverDays = ({ players, bots = 0, turn_seconds }) => turn_seconds >= HOUR && players - bots > 1;

/** @type {(length: Length) => string} */
export function inBrief(length) {
  if (isOverDays(length)) {
    const [byHand, , planned] = daysOf(length);
    return ngettext(
      "About {count} day at one look a day, or {planned} with plans.",
      "About {count} days at one look a day, or {planned} with plans.",
      byHand,
      { planned },
    );
  }
  // At one look a day, a turn waits for half a day on average.
  const [byHand] = daysOf({ ...length, bots: 0 });
  const turns = Math.round((2 * byHand) / length.players);
  return ngettext("About {count} turn each.", "About {count} turns each.", turns);
}

/** @type {(length: Length) => string} */
function estimate(length) {
  const [byHand, forced, planned] = daysOf(length);
  return length.autoplay
    ? ngettext(
        "At one look a day, a game takes about {count} day, or {planned} with plans.",
        "At one look a day, a game takes about {count} days, or {planned} with plans.",
        forced,
        { planned },
      )
    : ngettext(
        "At one look a day, a game takes about {count} day, or {forced} with autoplay, or {planned} with plans.",
        "At one look a day, a game takes about {count} days, or {forced} with autoplay, or {planned} with plans.",
        byHand,
        { forced, planned },
      );
}

/** @type {(length: Length) => string | null} */
function warning(length) {
  const [byHand, forced, planned] = daysOf(length);
  const limit = (length.time_limit_seconds || Infinity) / DAY;
  if (limit >= (length.autoplay ? forced : byHand)) return null;
  if (limit >= planned)
    return _("At one look a day the time limit will probably come first, unless everybody uses plans.");
  return limit >= planned / 2
    ? _("The time limit will probably come first, unless everybody uses plans and looks twice a day.")
    : _("The time limit will probably come first, even with plans and two looks a day.");
}

/** A part of a form, which `showDays` keeps to the length that is chosen. */
export const daysNote = () => h("div.stack.days-note", { role: "status" });

/** @type {(form: HTMLFormElement, length: Length) => void} */
export function showDays(form, length) {
  const note = /** @type {HTMLElement} */ (form.querySelector(".days-note"));
  const [days, late] = isOverDays(length) ? [estimate(length), warning(length)] : [];
  note.hidden = !days;
  redraw(note, [days, late], () => [
    days && h("p.hint", days, " ", _("Two looks a day halve that."), length.rules && [" ", HOUSE_RULES]),
    late && h("p.notice.warning", late),
  ]);
}
