// @ts-check
// The form that starts a club, and changes one.

import { postOnce, request } from "../api/client.js";
import { _, pgettext } from "../languages/gettext.js";
import { CLOCKS } from "../pages/new-game.js";
import { ruleForm } from "../rules/form.js";
import { keepLength, lengthFields } from "../table/lengths.js";
import { MOST_ROUNDS } from "../table/rules.js";
import { h } from "../ui/dom.js";
import { checkbox, field, form, select, submit } from "../ui/forms.js";
import { duration } from "../ui/words.js";
import { readClub } from "./link.js";
import { fillTerms } from "./terms.js";

const [USUAL_SEATS, USUAL_TURN] = [4, 3 * 86400];
const NAME = { tag: "input", required: true, maxlength: 80, autocomplete: "off" };
const DESCRIPTION = {
  ...{ tag: "textarea", rows: 3, maxlength: 1000 },
  hint: _("Whoever has the club’s link can read it."),
};

const clubFields = () =>
  h(
    "section.panel.stack",
    h("h2", _("The club")),
    field(pgettext("of a club or a tournament", "Name"), "name", NAME),
    field(_("Description (optional)"), "description", DESCRIPTION),
  );

const tableFields = () =>
  h(
    "section.panel.stack",
    h("h2", _("Its usual table")),
    h("p.hint", _("Members open this table in one tap. They can also set up any other kind.")),
    select(
      _("Seats"),
      "players",
      [2, 3, 4, 5, 6, 7, 8].map((seats) => [seats, seats]),
      USUAL_SEATS,
      "",
    ),
    select(
      _("Time for each turn"),
      "turn_seconds",
      CLOCKS.map((seconds) => [seconds, duration(seconds)]),
      USUAL_TURN,
      "",
    ),
    lengthFields(),
    checkbox(
      pgettext("kind of table", "Rated"),
      "rated",
      false,
      _("Counts for the server’s leaderboard as well."),
    ),
  );

/** @type {(values: Record<string, string>, rules: object) => object} */
const toRequest = (values, rules) => ({
  name: values.name,
  description: values.description,
  game: {
    players: Number(values.players),
    rules: { ...rules, target_score: Number(values.target_score) },
    turn_seconds: Number(values.turn_seconds),
    max_rounds: Number(values.max_rounds) || MOST_ROUNDS,
    time_limit_seconds: Number(values.time_limit_seconds),
    rated: "rated" in values,
  },
});

/**
 * @param {Schemas["Club"] | null} club The one to change, if any.
 * @param {string} verb
 * @param {(body: object) => Promise<Schemas["Club"]>} save
 */
async function clubForm(club, verb, save) {
  const chosen = await ruleForm({ start: club?.game.rules });
  const element = form(
    async (/** @type {Record<string, string>} */ values) => {
      const { id } = await save(toRequest(values, chosen.rules));
      location.hash = `#/clubs/${id}`;
    },
    h("div.columns", h("div.stack", clubFields(), tableFields()), chosen.element),
    h("div.row", submit(verb)),
  );
  const { elements } = element;
  if (club) {
    elements.name.value = club.name;
    elements.description.value = club.description;
    fillTerms(elements, club.game);
  }
  /** @param {Event} [event] */
  const update = (event) => {
    chosen.seat(Number(elements.players.value));
    keepLength(elements, event?.target, chosen.rules);
  };
  element.addEventListener("input", update);
  update();
  return element;
}

export async function foundPage() {
  const element = await clubForm(null, _("Create the club"), (body) => postOnce("clubs/", body));
  return h("div.page", h("h1", _("Start a club")), element);
}

/** @param {import("./words.js").Page} page */
export async function changePage({ id }) {
  const club = await readClub(id);
  const element = await clubForm(club, _("Save"), (body) => request("PATCH", `clubs/${id}/`, body));
  return h("div.page", h("h1", _("Change the club")), element);
}
