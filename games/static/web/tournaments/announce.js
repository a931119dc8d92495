// The form that announces a tournament, and changes one.

import { get, postOnce, request } from "../api/client.js";
import { readClub } from "../clubs/link.js";
import { forMembers } from "../clubs/words.js";
import { _, pgettext } from "../languages/gettext.js";
import { CLOCKS } from "../pages/new-game.js";
import { daysNote, showDays } from "../plans/days.js";
import { ruleForm } from "../rules/form.js";
import { MOST_ROUNDS, STANDARD } from "../table/rules.js";
import { h } from "../ui/dom.js";
import { checkbox, field, form, radios, select, submit } from "../ui/forms.js";
import { duration } from "../ui/words.js";

const [MINUTE, HOUR, DAY] = [60, 3600, 86400];
const TIME_LIMITS = [10 * MINUTE, HOUR / 2, HOUR, ...[1, 3, 7, 14, 21, 30].map((days) => days * DAY)];
const PAUSES = [HOUR, DAY, 7 * DAY, 14 * DAY, 28 * DAY];
const VISIBILITIES = [
  [
    "public",
    pgettext("kind of tournament", "Public"),
    _("Listed for everyone. Anyone may join or watch."),
  ],
  ["private", pgettext("kind of tournament", "Private"), _("Only for those you send the link to.")],
];
const USUAL = {
  ...{ name: "", description: "", stages: 3, table_size: 4, visibility: "public" },
  ...{ starts_at: null, late_entry: false, pause_seconds: 0 },
  game: { rules: STANDARD, turn_seconds: DAY, max_rounds: 1, time_limit_seconds: 21 * DAY },
};

/** With the chosen length, which may have been set through the API. */
const lengths = (all, chosen) =>
  [...new Set([...all, chosen])]
    .filter(Boolean)
    .sort((one, other) => one - other)
    .map((seconds) => [seconds, duration(seconds)]);

const number = (max, value) => ({
  ...{ type: "number", inputmode: "numeric", min: 1, required: true },
  ...{ max, value },
});

/** A time as a `datetime-local` field has it. */
function local(time) {
  if (!time) return "";
  const date = new Date(time);
  return new Date(date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

const openToChange = (values) => ({
  name: values.name,
  description: values.description,
  late_entry: "late_entry" in values,
  pause_seconds: Number(values.pause_seconds),
});

const toRequest = (values, rules) => ({
  ...openToChange(values),
  stages: Number(values.stages),
  table_size: Number(values.table_size),
  visibility: values.visibility,
  starts_at: values.starts_at ? new Date(values.starts_at).toISOString() : null,
  game: {
    rules: { ...rules, target_score: Number(values.target_score) },
    turn_seconds: Number(values.turn_seconds),
    max_rounds: Number(values.max_rounds),
    time_limit_seconds: Number(values.time_limit_seconds),
    rated: "rated" in values,
  },
});

const fixedFields = ({ stages, table_size, visibility, starts_at, club }) => [
  h(
    "div.inline",
    field(_("Stages"), "stages", number(20, stages)),
    select(
      _("Seats at a table"),
      "table_size",
      [2, 3, 4, 5, 6].map((size) => [size, size]),
      table_size,
    ),
  ),
  h("p.hint", _("Everyone plays one game in each stage, against those who are doing as well.")),
  club ? forMembers(club) : radios(_("Who can enter"), "visibility", VISIBILITIES, visibility),
  field(_("Start (optional)"), "starts_at", {
    type: "datetime-local",
    value: local(starts_at),
    hint: _("In your own time. Leave it empty to start the tournament yourself."),
  }),
];

function tournamentFields(now) {
  const about = { tag: "textarea", rows: 3, maxlength: 1000 };
  const description = field(_("Description (optional)"), "description", about);
  description.querySelector("textarea").value = now.description;
  return h(
    "section.panel.stack",
    h("h2", _("The tournament")),
    field(pgettext("of a club or a tournament", "Name"), "name", {
      required: true,
      maxlength: 80,
      autocomplete: "off",
      value: now.name,
    }),
    description,
    (now.status ?? "waiting") === "waiting" && fixedFields(now),
    select(
      _("Least time for each stage"),
      "pause_seconds",
      [[0, pgettext("least time for a stage", "None")], ...lengths(PAUSES, now.pause_seconds)],
      now.pause_seconds,
      _(
        "Choose 7 days for one game a week. With none, a stage begins as soon as the last is over.",
      ),
    ),
    checkbox(
      _("Let people join late"),
      "late_entry",
      now.late_entry,
      _("They play from the next stage, with no points."),
    ),
  );
}

const gameFields = ({ rules, turn_seconds, time_limit_seconds, max_rounds, rated }) =>
  h(
    "section.panel.stack",
    h("h2", _("Each game")),
    select(_("Time for each turn"), "turn_seconds", lengths(CLOCKS, turn_seconds), turn_seconds),
    select(
      _("Time limit"),
      "time_limit_seconds",
      lengths(TIME_LIMITS, time_limit_seconds),
      time_limit_seconds,
      _("The server then plays the round out."),
    ),
    h(
      "div.inline",
      field(_("Most rounds"), "max_rounds", number(MOST_ROUNDS, max_rounds)),
      field(_("Target score"), "target_score", number(1000, rules.target_score)),
    ),
    daysNote(),
    checkbox(pgettext("kind of table", "Rated"), "rated", rated, _("Counts for the leaderboard.")),
  );

function wholeForm(now, chosen, onSubmit, verb) {
  const element = form(
    onSubmit,
    h("div.columns", h("div.stack", tournamentFields(now), gameFields(now.game)), chosen.element),
    h("div.row", submit(verb)),
  );
  const update = () => {
    const players = Number(element.elements.table_size.value);
    chosen.seat(players);
    const { game } = toRequest(Object.fromEntries(new FormData(element)), chosen.rules);
    showDays(element, { ...game, players, autoplay: true });
  };
  element.addEventListener("input", update);
  update();
  return element;
}

const RULES = { memory: "tournament-rules", usual: { scoring: "lowest_wins" } };

export async function announcePage({ query }) {
  const club = query.get("club") ? await readClub(encodeURIComponent(query.get("club"))) : null;
  const chosen = await ruleForm({ ...RULES, start: club && { ...club.game.rules, ...RULES.usual } });
  const create = async (values) => {
    const body = { ...toRequest(values, chosen.rules), club: club?.id };
    const tournament = await postOnce("tournaments/", body);
    chosen.remember();
    location.hash = `#/tournaments/${tournament.id}`;
  };
  const element = wholeForm({ ...USUAL, club }, chosen, create, _("Create the tournament"));
  return h("div.page", h("h1", _("Announce a tournament")), element);
}

export async function changePage({ id }) {
  const now = await get(`tournaments/${id}/`, { standings: false });
  const title = h("h1", _("Change the tournament"));
  const save = async (body) => {
    await request("PATCH", `tournaments/${id}/`, body);
    location.hash = `#/tournaments/${id}`;
  };
  if (now.status !== "waiting") {
    const send = (values) => save(openToChange(values));
    const element = form(send, tournamentFields(now), h("div.row", submit(_("Save"))));
    return h("div.page.medium", title, element);
  }
  const chosen = await ruleForm({ ...RULES, start: now.game.rules });
  const send = (values) => {
    const body = toRequest(values, chosen.rules);
    // The field has no seconds, so a time that was left alone is not sent back.
    const same = values.starts_at === local(now.starts_at);
    return save({ ...body, starts_at: same ? null : (body.starts_at ?? "") });
  };
  const told = h("p.muted", _("Those who have joined are told of any change."));
  return h("div.page", h("div.page-head", title, told), wholeForm(now, chosen, send, _("Save")));
}
