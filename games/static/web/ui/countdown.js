import { pgettext } from "../languages/gettext.js";
import { h, icon } from "./dom.js";
import { secondsUntil, timeLeft } from "./words.js";

function tick(element) {
  const paused = document.documentElement.hasAttribute("data-paused");
  const seconds = secondsUntil(element.dateTime);
  const text = paused ? pgettext("a turn’s clock", "Paused") : timeLeft(seconds);
  if (element.lastChild.data !== text) element.lastChild.data = text;
  element.classList.toggle("urgent", !paused && seconds < Number(element.dataset.low));
}

setInterval(() => document.querySelectorAll("time.countdown").forEach(tick), 1000);

/** The time left until `deadline`, which keeps itself current and stands out below `low` seconds. */
export function countdown(deadline, low = 0) {
  const element = h("time.countdown", { datetime: deadline, "data-low": low }, icon("clock"), " ");
  tick(element);
  return element;
}
