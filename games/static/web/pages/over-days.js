// The settings for games that are played over days: autoplay, the time zone and time away.

import { get, post, request, serverNow } from "../api/client.js";
import { AUTOPLAY } from "../table/autoplay.js";
import { action } from "../ui/buttons.js";
import { fill, h, icon } from "../ui/dom.js";
import { checkbox, field, form, select, submit } from "../ui/forms.js";
import { explain, toast } from "../ui/notices.js";
import { count, moment } from "../ui/words.js";
import { endingGames, stillGoing } from "./ending-games.js";

const DAY = 86400;

/** Saves as soon as the control changes, and calls `undo` if that fails. */
async function save(change, undo) {
  try {
    await request("PATCH", "me/", change);
    toast("Saved.");
  } catch (error) {
    undo();
    toast(explain(error));
  }
}

function autoplay(me) {
  const hint = `${AUTOPLAY} Each table has a switch of its own.`;
  const element = checkbox("Autoplay in my new games", "autoplay", me.autoplay === "forced", hint);
  element.addEventListener("change", ({ target }) =>
    save({ autoplay: target.checked ? "forced" : "off" }, () => (target.checked = !target.checked)),
  );
  return element;
}

function timeZone(me) {
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = new Set([here, me.timezone, "UTC", ...Intl.supportedValuesOf("timeZone")]);
  const name = (zone) => zone.replaceAll("_", " ") + (zone === here ? " (this device)" : "");
  const options = [...zones].map((zone) => [zone, name(zone)]);
  const element = select("Time zone", "timezone", options, me.timezone, "For times in your notifications.");
  let saved = me.timezone;
  element.addEventListener("change", async ({ target }) => {
    await save({ timezone: target.value }, () => (target.value = saved));
    saved = target.value;
  });
  return element;
}

function allowance(seconds) {
  const [days, hours] = [Math.floor(seconds / DAY), Math.floor((seconds % DAY) / 3600)];
  return count(days, "day") + (hours ? ` and ${count(hours, "hour")}` : "");
}

/** During an absence, `seconds_left` still includes the rest of that absence. */
function whatIsLeft({ until, seconds_left }) {
  if (!until) return `You have ${allowance(seconds_left)} left.`;
  const spare = Math.max(0, seconds_left - (Date.parse(until) - serverNow()) / 1000);
  return `Beyond that date, your allowance covers ${allowance(spare)} more.`;
}

function timeAway(me) {
  const element = h("div.stack.time-away");
  const refresh = async () => show((await get("me/")).away);

  async function leave({ until }) {
    const back = new Date(until).toISOString();
    if (!(await stillGoing(back))) return;
    await post("me/away/", { until: back });
    await refresh();
  }

  async function comeBack() {
    await request("DELETE", "me/away/");
    await refresh();
    toast("Welcome back. Your clocks are running.");
  }

  function show(away) {
    const { until } = away;
    const ending = h("div", { hidden: true });
    if (until)
      endingGames(until).then(
        (warning) => {
          fill(ending, warning);
          ending.hidden = !warning;
        },
        (error) => toast(explain(error)),
      );
    fill(
      element,
      until &&
        h(
          "div.notice.warning",
          { role: "status" },
          icon("calendar"),
          h("p", `You are away until ${moment(until)}.`),
          action(".small", "I am back", comeBack),
        ),
      ending,
      form(
        leave,
        field("Away until", "until", {
          type: "datetime-local",
          max: "9999-12-31T00:00",
          required: true,
          hint: `${whatIsLeft(away)} An absence uses at least a day, and you regain a day every 12, up to 30.`,
        }),
        h(
          "p.hint",
          "While you are away, your clock stands still in games with an hour or more a turn, and your opponents see until when. In a game with an end date your turns still time out, but cannot forfeit your seat.",
        ),
        h("div.row", submit(until ? "Change the date" : "Go away", "")),
      ),
    );
  }

  show(me.away);
  return element;
}

export const overDays = (me) => h("div.stack", autoplay(me), timeAway(me), timeZone(me));
