// @ts-check
// What the organiser can do: start, change, correct and call off.

import { post, postOnce, request } from "../api/client.js";
import { session } from "../api/session.js";
import { action } from "../ui/buttons.js";
import { confirmed, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, form, select, submit } from "../ui/forms.js";
import { day, moment } from "../ui/words.js";
import { at, isOpen, organises } from "./controls.js";

/** @typedef {Schemas["Tournament"]} Tournament */
/** @typedef {() => Promise<void>} Refresh */

/** @type {object} */
const POINTS = {
  type: "number",
  step: "any",
  min: -100,
  max: 100,
  required: true,
  hint: "Such as 0.5 to add half a point, or -1 to take one away.",
};
/** @type {object} */
const REASON = {
  required: true,
  maxlength: 200,
  autocomplete: "off",
  hint: "Everyone who sees the standings reads this.",
};
/** @type {object} */
const OUT_OF_IT = {
  required: true,
  autocapitalize: "none",
  autocomplete: "off",
  list: "out-of-it",
  hint: "Someone who was removed or dropped. They get their place in the standings back.",
};

/** @type {(tournament: Tournament, keep: (state: string) => boolean) => string[]} */
const namesOf = ({ standings }, keep) =>
  standings
    .flatMap(({ username, state }) => (username && keep(state) ? [username] : []))
    .sort((one, other) => one.localeCompare(other));

/**
 * Nobody is chosen at first, so a slip of the finger acts on no one.
 * @param {string[]} names
 * @param {string} hint
 */
function entrantField(names, hint) {
  const options = [["", "Choose an entrant"], ...names.map((name) => [name, name])];
  const element = select("Entrant", "username", options, "", hint);
  element.querySelector("select").required = true;
  return element;
}

/**
 * @param {string} title
 * @param {(values: Record<string, string>) => Promise<unknown>} send
 * @param {Refresh} refresh
 * @param {...Element} fields
 */
const ask = (title, send, refresh, ...fields) =>
  dialog(title, (/** @type {() => void} */ close) =>
    form(
      async (/** @type {Record<string, string>} */ values) => {
        await send(values);
        close();
        await refresh();
      },
      ...fields,
    ),
  );

/** @type {(tournament: Tournament, names: string[], refresh: Refresh) => Promise<unknown>} */
const remove = (tournament, names, refresh) =>
  ask(
    "Remove an entrant",
    ({ username }) => request("DELETE", at(tournament, `entrants/${username}`), null, {}),
    refresh,
    entrantField(
      names,
      tournament.stage
        ? "They lose their rank and are not paired again. A running game plays on."
        : "They cannot join again unless you let them back in.",
    ),
    submit("Remove", ".danger"),
  );

/** @type {(tournament: Tournament, names: string[], refresh: Refresh) => Promise<unknown>} */
const readmit = (tournament, names, refresh) =>
  ask(
    "Let someone back in",
    ({ username }) => postOnce(at(tournament, "entrants"), { username: username.trim() }),
    refresh,
    // Those who were removed before the start are in no standings, so their names are typed.
    field("Username", "username", OUT_OF_IT),
    h(
      "datalist",
      { id: "out-of-it" },
      names.map((value) => h("option", { value })),
    ),
    submit("Let them back in"),
  );

/** @type {(tournament: Tournament, refresh: Refresh) => Promise<unknown>} */
const adjust = (tournament, refresh) =>
  ask(
    "Correct a result",
    (values) =>
      postOnce(at(tournament, "adjustments"), { ...values, points: Number(values.points) }),
    refresh,
    entrantField(
      namesOf(tournament, () => true),
      "",
    ),
    field("Points", "points", POINTS),
    field("Reason", "reason", REASON),
    submit("Correct the points"),
  );

/** @type {(tournament: Tournament, refresh: Refresh) => Promise<void>} */
async function start(tournament, refresh) {
  const { starts_at, late_entry, entrants } = tournament;
  const effect = [
    starts_at && `Entrants expect it to start on ${moment(starts_at)}, and may miss their games.`,
    `The first games are dealt at once, for ${entrants} entrants.`,
    late_entry ? "Others can still join for later stages." : "Nobody else can join.",
  ];
  if (await confirmed("Start the tournament?", effect.filter(Boolean).join(" "), "Start"))
    await postOnce(at(tournament, "start")).then(refresh);
}

/** @type {(tournament: Tournament, refresh: Refresh) => Promise<void>} */
async function callOff(tournament, refresh) {
  const effect = "No further stage is paired. Games that are running play on.";
  if (await confirmed("Call the tournament off?", effect, "Call it off"))
    await post(at(tournament, "abort")).then(refresh);
}

/**
 * @param {Tournament} tournament
 * @param {Refresh} refresh
 * @param {() => Promise<unknown>} announce
 */
export function organiserControls(tournament, refresh, announce) {
  if (!organises(tournament)) return null;
  const { id, status, stage, entrants, expires_at } = tournament;
  const waiting = status === "waiting";
  const hasEntrants = waiting || stage > 0;
  const others = namesOf(tournament, (state) => state !== "removed").filter(
    (name) => name !== session.username,
  );
  const out = namesOf(tournament, (state) => state === "removed" || state === "dropped");
  return h(
    "section.panel.stack",
    h("h2", "You are the organiser"),
    waiting &&
      h(
        "p.muted",
        "You play only if you join. ",
        entrants < 2 && "It can start once two have joined. ",
        expires_at && `Start it by ${day(expires_at)}, or it is called off.`,
      ),
    h(
      "div.row",
      waiting && entrants > 1 && action(".primary", "Start now", () => start(tournament, refresh)),
      action("", "Make an announcement", announce),
      h("a.button", { href: `#/tournaments/${id}/change` }, "Change it"),
      stage > 0 && action("", "Correct a result", () => adjust(tournament, refresh)),
      hasEntrants &&
        others.length > 0 &&
        action("", "Remove an entrant", () => remove(tournament, others, refresh)),
      (isOpen(tournament) || out.length > 0) &&
        action("", "Let someone back in", () => readmit(tournament, out, refresh)),
      isOpen(tournament) && action("", "Call off", () => callOff(tournament, refresh)),
    ),
  );
}
