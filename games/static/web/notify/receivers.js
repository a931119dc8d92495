// What webhooks and push subscriptions share in Settings: their events, tests and deliveries.

import { Problem, get, getAll, post, request } from "../api/client.js";
import { pause } from "../api/pause.js";
import { action } from "../ui/buttons.js";
import { confirmed, dialog } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { checkbox } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { paged } from "../ui/paged.js";
import { capital, count, moment } from "../ui/words.js";

const EVENTS = {
  invitation: "An invitation",
  declined: "A declined invitation",
  game_started: "A game starts",
  your_turn: "My turn",
  clock_low: "Low on time",
  timed_out: "A timeout",
  chat: "Unread chat",
  game_over: "A game ends",
  tournament: "Tournament news",
  announcement: "Announcements",
  club: "Club news",
  club_table: "A club’s table",
};
const TEST_LOOKS = 30;

const label = (kind) => EVENTS[kind] ?? capital(kind.replaceAll("_", " "));

export const eventChoices = () =>
  h(
    "fieldset.notify-events",
    h("legend", "Tell of"),
    Object.entries(EVENTS).map(([kind, text]) => checkbox(text, kind, true)),
  );

/** The kinds that are ticked among a form's values. */
export function chosenEvents(values) {
  const events = Object.keys(EVENTS).filter((kind) => kind in values);
  if (events.length) return events;
  throw refusal("Choose at least one thing to be told of.");
}

/** An error of our own that is shown as the API's are. */
export const refusal = (detail) => new Problem(400, { code: "invalid", detail });

function summary({ events, failing_since }) {
  const all = events.length === Object.keys(EVENTS).length;
  const failing = failing_since ? ` Failing since ${moment(failing_since)}.` : "";
  return `${all ? "Everything" : events.map(label).join("; ")}.${failing}`;
}

/** Sends a test, and says what came of it. `path` is the receiver's own. */
async function sendTest(path) {
  const { id } = await post(`${path}test/`);
  for (let look = 0; look < TEST_LOOKS; look++) {
    await pause(500);
    const test = (await get(`${path}deliveries/`)).results.find((each) => each.id === id);
    if (test?.state === "delivered") return toast("The test was accepted.");
    if (test?.state === "failed") return toast(`The test failed. ${test.outcome}`);
  }
  toast("The test has not been sent yet. Look under Recent later.");
}

function deliveryRow({ type, state, created_at, attempts, next_attempt_at, outcome }) {
  const tries = attempts > 1 && ` Tried ${count(attempts, "time")}.`;
  const next = next_attempt_at && attempts > 0 && ` Next try: ${moment(next_attempt_at)}.`;
  return h(
    "li",
    h("div.spread", h("b", label(type)), h("span.tag", state)),
    h("p.hint", `${moment(created_at)}. `, outcome, tries, next),
  );
}

async function showDeliveries(path) {
  const page = await get(`${path}deliveries/`, { limit: 20 });
  const rows = h("ul.rows");
  await dialog("Recent deliveries", () =>
    page.results.length
      ? [rows, paged(rows, page, deliveryRow)]
      : h("p", "Nothing was sent in the last week."),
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
  function row(receiver, _, all) {
    const path = `${route}${receiver.id}/`;
    const { name, tag, note } = describe(receiver, all);
    const button = (verb, work) =>
      action(".small", verb, () => work(path, name).catch(excuseIfGone).then(refresh), {
        "aria-label": `${verb}: ${name}`,
        "data-key": `${verb} ${path}`,
      });
    return h(
      "li.notify-receiver",
      h("div.spread", h("b.name", name), tag && h("span.tag", tag)),
      h("p.hint", summary(receiver), note),
      h(
        "div.row",
        button("Test", sendTest),
        button("Recent", showDeliveries),
        button("Remove", remove),
      ),
    );
  }
  return { element, refresh };
}

async function remove(path, name) {
  if (await confirmed("Remove it?", `${name} gets no more notifications.`, "Remove"))
    await request("DELETE", path);
}

function excuseIfGone(error) {
  if (error.code !== "not_found") throw error;
  toast("That one has ended.");
}
