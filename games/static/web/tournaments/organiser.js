// @ts-check
// What the organiser can do: start, change, correct and call off.

import { Problem, post, postOnce, request } from "../api/client.js";
import { session } from "../api/session.js";
import { _, ngettext, pgettext } from "../languages/gettext.js";
import { action } from "../ui/buttons.js";
import { confirmed, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, form, select, submit } from "../ui/forms.js";
import { day, moment } from "../ui/words.js";
import { at, isOpen, organises } from "./controls.js";

/** @typedef {Schemas["Tournament"]} Tournament */
/** @typedef {() => Promise<void>} Refresh */

// A field of type "number" takes the decimal mark of the browser's language, not the page's.
/** @type {object} */
const POINTS = {
  dir: "ltr",
  autocomplete: "off",
  required: true,
  hint: _("Such as 0.5 to add half a point, or -1 to take one away."),
};
/** @type {object} */
const REASON = {
  required: true,
  maxlength: 200,
  autocomplete: "off",
  hint: _("Everyone who sees the standings reads this."),
};
/** @type {object} */
const OUT_OF_IT = {
  required: true,
  autocapitalize: "none",
  autocomplete: "off",
  list: "out-of-it",
  hint: _("Someone who was removed or dropped. They get their place in the standings back."),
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
  const options = [["", _("Choose an entrant")], ...names.map((name) => [name, name])];
  const element = select(_("Entrant"), "username", options, "", hint);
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
    _("Remove an entrant"),
    ({ username }) => request("DELETE", at(tournament, `entrants/${username}`), null, {}),
    refresh,
    entrantField(
      names,
      tournament.stage
        ? _("They lose their rank and are not paired again. A running game plays on.")
        : _("They cannot join again unless you let them back in."),
    ),
    submit(pgettext("from a tournament", "Remove"), ".danger"),
  );

/** @type {(tournament: Tournament, names: string[], refresh: Refresh) => Promise<unknown>} */
const readmit = (tournament, names, refresh) =>
  ask(
    _("Let someone back in"),
    ({ username }) => postOnce(at(tournament, "entrants"), { username: username.trim() }),
    refresh,
    // Those who were removed before the start are in no standings, so their names are typed.
    field(_("Username"), "username", OUT_OF_IT),
    h(
      "datalist",
      { id: "out-of-it" },
      names.map((value) => h("option", { value })),
    ),
    submit(_("Let them back in")),
  );

/**
 * Reads a number with a point or a comma for its decimal mark, and either kind of minus.
 * @param {string} typed
 */
function readPoints(typed) {
  const plain = typed.trim().replace(",", ".").replace("−", "-");
  if (/^[+-]?\d*\.?\d+$/.test(plain)) return Number(plain);
  const detail = _("Type a number, such as 0.5 or -1.");
  throw new Problem(400, { code: "invalid", detail, errors: { points: [detail] } });
}

/** @type {(tournament: Tournament, refresh: Refresh) => Promise<unknown>} */
const adjust = (tournament, refresh) =>
  ask(
    _("Correct a result"),
    (values) =>
      postOnce(at(tournament, "adjustments"), { ...values, points: readPoints(values.points) }),
    refresh,
    entrantField(
      namesOf(tournament, () => true),
      "",
    ),
    field(_("Points"), "points", POINTS),
    field(_("Reason"), "reason", REASON),
    submit(_("Correct the points")),
  );

/** @type {(tournament: Tournament, refresh: Refresh) => Promise<void>} */
async function start(tournament, refresh) {
  const { starts_at, late_entry, entrants } = tournament;
  const effect = [
    starts_at &&
      _("Entrants expect it to start on {time}, and may miss their games.", {
        time: moment(starts_at),
      }),
    ngettext(
      "The first games are dealt at once, for {count} entrant.",
      "The first games are dealt at once, for {count} entrants.",
      entrants,
    ),
    late_entry ? _("Others can still join for later stages.") : _("Nobody else can join."),
  ];
  if (
    await confirmed(
      _("Start the tournament?"),
      effect.filter(Boolean).join(" "),
      pgettext("a tournament", "Start"),
    )
  )
    await postOnce(at(tournament, "start")).then(refresh);
}

/** @type {(tournament: Tournament, refresh: Refresh) => Promise<void>} */
async function callOff(tournament, refresh) {
  const effect = _("No further stage is paired. Games that are running play on.");
  if (
    await confirmed(_("Call the tournament off?"), effect, pgettext("a tournament", "Call it off"))
  )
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
    h("h2", _("You are the organiser")),
    waiting &&
      h(
        "p.muted",
        _("You play only if you join."),
        " ",
        entrants < 2 && [pgettext("a tournament", "It can start once two have joined."), " "],
        expires_at &&
          pgettext("a tournament", "Start it by {date}, or it is called off.", {
            date: day(expires_at),
          }),
      ),
    h(
      "div.row",
      waiting &&
        entrants > 1 &&
        action(".primary", pgettext("a tournament", "Start now"), () => start(tournament, refresh)),
      action("", _("Make an announcement"), announce),
      h("a.button", { href: `#/tournaments/${id}/change` }, pgettext("a tournament", "Change it")),
      stage > 0 && action("", _("Correct a result"), () => adjust(tournament, refresh)),
      hasEntrants &&
        others.length > 0 &&
        action("", _("Remove an entrant"), () => remove(tournament, others, refresh)),
      (isOpen(tournament) || out.length > 0) &&
        action("", _("Let someone back in"), () => readmit(tournament, out, refresh)),
      isOpen(tournament) &&
        action("", pgettext("a tournament", "Call off"), () => callOff(tournament, refresh)),
    ),
  );
}
