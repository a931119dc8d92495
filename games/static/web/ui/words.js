// Numbers, lists and times as English.

import { serverNow } from "../api/client.js";

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const list = (items) => new Intl.ListFormat("en-GB").format(items);
export const ordinal = (rank) => rank + (["st", "nd", "rd"][rank - 1] ?? "th");

export const signed = (change) => (change > 0 ? `+${change}` : change < 0 ? `−${-change}` : "±0");

export const day = (time) => new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });
export const moment = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A time within the coming year, with no year: "Fri, Jan 1, 3:00 PM". */
export const soon = (time) =>
  new Date(time).toLocaleString(undefined, {
    weekday: "short",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });

const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

/** The largest unit that says it exactly: "3 days", "90 seconds". */
export function duration(seconds) {
  const [unit, size] = UNITS.find(([, each]) => seconds % each === 0);
  return count(seconds / size, unit);
}

export const secondsUntil = (time) => Math.floor((Date.parse(time) - serverNow()) / 1000);

/** To the nearest unit, so that a fresh turn of 3 days reads as 3 days. */
export function timeLeft(seconds) {
  if (seconds <= 0) return "time is up";
  const [unit, size] = UNITS.find(([, each]) => seconds >= 2 * each) ?? UNITS.at(-1);
  return `${count(Math.round(seconds / size), unit)} left`;
}
