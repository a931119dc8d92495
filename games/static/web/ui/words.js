// Numbers, lists and times in the player's language.

import { serverNow } from "../api/client.js";
import { language, locale } from "../languages/catalogue.js";
import { _, ngettext, npgettext, number, pgettext } from "../languages/gettext.js";

export { number };

// Our English has no comma before "and", wherever it is read.
const lists = (type) => new Intl.ListFormat(language === "en" ? "en-GB" : locale, { type });

/** "a, b and c" */
export const list = (items) => lists("conjunction").format(items);
/** "a, b or c" */
export const either = (items) => lists("disjunction").format(items);

/** `list` for elements: gives children. */
export function listOf(elements) {
  const parts = lists("conjunction").formatToParts(elements.map((element, at) => String(at)));
  return parts.map(({ type, value }) => (type === "element" ? elements[value] : value));
}

/** A place in a ranking. */
export function ordinal(rank) {
  const kind = new Intl.PluralRules(locale, { type: "ordinal" }).select(rank);
  // Translators: A place in a ranking, for the ordinals that Unicode's CLDR calls "one" in your language.
  if (kind === "one") return pgettext("place", "{rank}st", { rank });
  // Translators: The same for "two". Repeat the usual form if your language has no such ordinals.
  if (kind === "two") return pgettext("place", "{rank}nd", { rank });
  // Translators: The same for "few". Repeat the usual form if your language has no such ordinals.
  if (kind === "few") return pgettext("place", "{rank}rd", { rank });
  // Translators: A place in a ranking: the usual form.
  return pgettext("place", "{rank}th", { rank });
}

export const signed = (change) => (change > 0 ? "+" : change < 0 ? "−" : "±") + number(Math.abs(change));

/** 0.25 is "25%". */
export const percent = (share) => share.toLocaleString(locale, { style: "percent" });
/** With exactly this many digits after the point. */
export const decimal = (value, digits = 1) =>
  value.toLocaleString(locale, { minimumFractionDigits: digits, maximumFractionDigits: digits });

export const day = (time) => new Date(time).toLocaleDateString(locale, { dateStyle: "medium" });
export const moment = (time) =>
  new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

/** A time within the coming year, with no year: "Fri, Jan 1, 3:00 PM". */
export const soon = (time) =>
  new Date(time).toLocaleString(locale, {
    weekday: "short",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });

const UNITS = [
  {
    size: 86400,
    alone: (n) => npgettext("duration, nominative", "{count} day", "{count} days", n),
    within: (n) => npgettext("duration after in, for or within", "{count} day", "{count} days", n),
    left: (n) => ngettext("{count} day left", "{count} days left", n),
  },
  {
    size: 3600,
    alone: (n) => npgettext("duration, nominative", "{count} hour", "{count} hours", n),
    within: (n) => npgettext("duration after in, for or within", "{count} hour", "{count} hours", n),
    left: (n) => ngettext("{count} hour left", "{count} hours left", n),
  },
  {
    size: 60,
    alone: (n) => npgettext("duration, nominative", "{count} minute", "{count} minutes", n),
    within: (n) => npgettext("duration after in, for or within", "{count} minute", "{count} minutes", n),
    left: (n) => ngettext("{count} minute left", "{count} minutes left", n),
  },
  {
    size: 1,
    alone: (n) => npgettext("duration, nominative", "{count} second", "{count} seconds", n),
    within: (n) => npgettext("duration after in, for or within", "{count} second", "{count} seconds", n),
    left: (n) => ngettext("{count} second left", "{count} seconds left", n),
  },
];

const exactUnit = (seconds) => UNITS.find(({ size }) => seconds % size === 0);

/** The largest unit that says it exactly: "3 days", "90 seconds". It stands alone, or as a subject. */
export function duration(seconds) {
  const { size, alone } = exactUnit(seconds);
  return alone(seconds / size);
}

/** `duration` after "in", "for" or "within", where some languages decline it. */
export function period(seconds) {
  const { size, within } = exactUnit(seconds);
  return within(seconds / size);
}

export const secondsUntil = (time) => Math.floor((Date.parse(time) - serverNow()) / 1000);

/** To the nearest unit, so that a fresh turn of 3 days reads as 3 days. */
export function timeLeft(seconds) {
  if (seconds <= 0) return _("time is up");
  const { size, left } = UNITS.find((unit) => seconds >= 2 * unit.size) ?? UNITS.at(-1);
  return left(Math.round(seconds / size));
}
