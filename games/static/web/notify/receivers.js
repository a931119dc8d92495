// What webhooks and push subscriptions share in Settings: their events, tests and deliveries.

import { Problem, get, getAll, post, request } from "../api/client.js";
import { pause } from "../api/pause.js";
import { _, ngettext, pgettext } from "../languages/gettext.js";
import { action } from "../ui/buttons.js";
import { confirmed, dialog } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { checkbox } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { paged } from "../ui/paged.js";
import { moment } from "../ui/words.js";

const EVENTS = {
  invitation: _("An invitation"),
  declined: _("A declined invitation"),
  game_started: _("A game starts"),
  your_turn: _("My turn"),
  clock_low: _("Low on time"),
  timed_out: _("A timeout"),
  chat: _("Unread chat"),
  game_over: _("A game ends"),
  tournament: _("Tournament news"),
  announcement: _("Announcements"),
  club: _("Club news"),
  club_table: _("A club’s table"),
};
// Nobody chooses these, but they are among the deliveries.
const OTHER_TYPES = {
  test: pgettext("kind of notification", "Test"),
  notice: pgettext("kind of notification", "Notice"),
  webhook_off: _("A webhook is switched off"),
};
const STATES = {
  pending: pgettext("state of a delivery", "pending"),
  delivered: pgettext("state of a delivery", "delivered"),
  failed: pgettext("state of a delivery", "failed"),
  dropped: pgettext("state of a delivery", "dropped"),
};
const BUTTONS = {
  test: pgettext("send a test", "Test"),
  recent: pgettext("deliveries", "Recent"),
  remove: _("Remove"),
};
const TEST_LOOKS = 30;

const label = (kind) => EVENTS[kind] ?? OTHER_TYPES[kind] ?? kind.replaceAll("_", " ");
const sentences = (...all) => all.filter(Boolean).join(" ");

export const eventChoices = () =>
  h(
    "fieldset.notify-events",
    // Translators: over a list of switches, such as "An invitation".
    h("legend", _("Tell of")),
    Object.entries(EVENTS).map(([kind, text]) => checkbox(text, kind, true)),
  );

/** The kinds that are ticked among a form's values. */
export function chosenEvents(values) {
  const events = Object.keys(EVENTS).filter((kind) => kind in values);
  if (events.length) return events;
  throw refusal(_("Choose at least one thing to be told of."));
}

/** An error of our own that is shown as the API's are. */
export const refusal = (detail) => new Problem(400, { code: "invalid", detail });

function summary({ events, failing_since }) {
  const all = events.length === Object.keys(EVENTS).length;
  return sentences(
    all ? pgettext("what to be told of", "Everything.") : `${events.map(label).join("; ")}.`,
    failing_since && _("Failing since {time}.", { time: moment(failing_since) }),
  );
}

/** Sends a test, and says what came of it. `path` is the receiver's own. */
async function sendTest(path) {
  const { id } = await post(`${path}test/`);
  for (let look = 0; look < TEST_LOOKS; look++) {
    await pause(500);
    const test = (await get(`${path}deliveries/`)).results.find((each) => each.id === id);
    if (test?.state === "delivered") return toast(_("The test was accepted."));
    if (test?.state === "failed") return toast(sentences(_("The test failed."), test.outcome));
  }
  toast(_("The test has not been sent yet. Look under Recent later."));
}

function deliveryRow({ type, state, created_at, attempts, next_attempt_at, outcome }) {
  const tries = attempts > 1 && ngettext("Tried {count} time.", "Tried {count} times.", attempts);
  const next =
    next_attempt_at && attempts > 0 && _("Next try: {time}.", { time: moment(next_attempt_at) });
  return h(
    "li",
    h("div.spread", h("b", label(type)), h("span.tag", STATES[state] ?? state)),
    h("p.hint", sentences(`${moment(created_at)}.`, outcome, tries, next)),
  );
}

async function showDeliveries(path) {
  const page = await get(`${path}deliveries/`, { limit: 20 });
  const rows = h("ul.rows");
  await dialog(_("Recent deliveries"), () =>
    page.results.length
      ? [rows, paged(rows, page, deliveryRow)]
      : h("p", _("Nothing was sent in the last week.")),
  );
}

/**
 * The receivers at `route`, each with its buttons. `describe` gives one's {name, tag, note}
 * from it and them all, and `onLoad` gets them all whenever they have been read.
 */
export function receiverList(route, describe, onLoad = () => {}) {
  const element = h("ul.rows", { tabindex: -1 });
  async function refresh() {
    const all = await getAll(route);
    redraw(element, [all, all.map((one) => describe(one, all))], () => all.map(row));
    onLoad(all);
  }
  function row(receiver, _at, all) {
    const path = `${route}${receiver.id}/`;
    const { name, tag, note } = describe(receiver, all);
    const button = (verb, work) =>
      action(".small", BUTTONS[verb], () => work(path, name).catch(excuseIfGone).then(refresh), {
        "aria-label": _("{action}: {name}", { action: BUTTONS[verb], name }),
        "data-key": `${verb} ${path}`,
      });
    return h(
      "li.notify-receiver",
      h("div.spread", h("b.name", name), tag && h("span.tag", tag)),
      h("p.hint", sentences(summary(receiver), note)),
      h(
        "div.row",
        button("test", sendTest),
        button("recent", showDeliveries),
        button("remove", remove),
      ),
    );
  }
  return { element, refresh };
}

async function remove(path, name) {
  const effect = _("{name} gets no more notifications.", { name });
  if (await confirmed(pgettext("a webhook or a browser", "Remove it?"), effect, _("Remove")))
    await request("DELETE", path);
}

function excuseIfGone(error) {
  if (error.code !== "not_found") throw error;
  toast(pgettext("a webhook or a browser", "That one has ended."));
}
