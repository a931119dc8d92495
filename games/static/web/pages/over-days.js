// The settings for games that are played over days: autoplay, the time zone and time away.

import { get, post, request, serverNow } from "../api/client.js";
import { _, pgettext } from "../languages/gettext.js";
import { AUTOPLAY } from "../table/autoplay.js";
import { action } from "../ui/buttons.js";
import { fill, h, icon } from "../ui/dom.js";
import { checkbox, field, form, select, submit } from "../ui/forms.js";
import { explain, toast } from "../ui/notices.js";
import { duration, list, moment } from "../ui/words.js";
import { endingGames, stillGoing } from "./ending-games.js";

const DAY = 86400;

/** Saves as soon as the control changes, and calls `undo` if that fails. */
async function save(change, undo) {
  try {
    await request("PATCH", "me/", change);
    toast(_("Saved."));
  } catch (error) {
    undo();
    toast(explain(error));
  }
}

function autoplay(me) {
  const hint = [AUTOPLAY, _("Each table has a switch of its own.")].join(" ");
  const element = checkbox(
    _("Autoplay in my new games"),
    "autoplay",
    me.autoplay === "forced",
    hint,
  );
  element.addEventListener("change", ({ target }) =>
    save({ autoplay: target.checked ? "forced" : "off" }, () => (target.checked = !target.checked)),
  );
  return element;
}

function timeZone(me) {
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = new Set([here, me.timezone, "UTC", ...Intl.supportedValuesOf("timeZone")]);
  const options = [...zones].map((id) => {
    const zone = id.replaceAll("_", " ");
    return [id, id === here ? _("{zone} (this device)", { zone }) : zone];
  });
  const hint = _("For times in your notifications.");
  const element = select(_("Time zone"), "timezone", options, me.timezone, hint);
  let saved = me.timezone;
  element.addEventListener("change", async ({ target }) => {
    await save({ timezone: target.value }, () => (target.value = saved));
    saved = target.value;
  });
  return element;
}

function allowance(seconds) {
  const [days, hours] = [Math.floor(seconds / DAY), Math.floor((seconds % DAY) / 3600)];
  return list([duration(days * DAY), ...(hours ? [duration(hours * 3600)] : [])]);
}

/** During an absence, `seconds_left` still includes the rest of that absence. */
function whatIsLeft({ until, seconds_left }) {
  // Translators: {time} is the time away that is still allowed, such as "3 days and 2 hours".
  if (!until) return _("You have {time} left.", { time: allowance(seconds_left) });
  const spare = Math.max(0, seconds_left - (Date.parse(until) - serverNow()) / 1000);
  // Translators: {time} is in the nominative, such as "3 days and 2 hours".
  return _("Beyond that date, your allowance covers {time} more.", { time: allowance(spare) });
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
    toast(_("Welcome back. Your clocks are running."));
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
          h("p", _("You are away until {time}.", { time: moment(until) })),
          action(".small", _("I am back"), comeBack),
        ),
      ending,
      form(
        leave,
        field(_("Away until"), "until", {
          type: "datetime-local",
          max: "9999-12-31T00:00",
          required: true,
          hint: [
            whatIsLeft(away),
            _("An absence uses at least a day, and you regain a day every 12, up to 30."),
          ].join(" "),
        }),
        h(
          "p.hint",
          _(
            "While you are away, your clock stands still in games with an hour or more a turn, and your opponents see until when. In a game with an end date your turns still time out, but cannot forfeit your seat.",
          ),
        ),
        h(
          "div.row",
          submit(until ? _("Change the date") : pgettext("start time away", "Go away"), ""),
        ),
      ),
    );
  }

  show(me.away);
  return element;
}

export const overDays = (me) => h("div.stack", autoplay(me), timeAway(me), timeZone(me));
