import { postOnce } from "../api/client.js";
import { readClub } from "../clubs/link.js";
import { fillTerms } from "../clubs/terms.js";
import { forMembers } from "../clubs/words.js";
import { _, pgettext } from "../languages/gettext.js";
import { ruleForm } from "../rules/form.js";
import { invitees, typedNames } from "../table/invitees.js";
import { keepLength, lengthFields, limits } from "../table/lengths.js";
import { LEVELS } from "../table/rules.js";
import { h } from "../ui/dom.js";
import { checkbox, field, form, radios, select, submit } from "../ui/forms.js";
import { duration } from "../ui/words.js";

const [MINUTE, HOUR, DAY] = [60, 3600, 86400];
export const CLOCKS = [30, MINUTE, 5 * MINUTE, HOUR, 8 * HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY];
const VISIBILITIES = [
  [
    "public",
    pgettext("kind of table", "Public"),
    _("Listed under Open tables. Anyone may join or watch."),
  ],
  [
    "private",
    pgettext("kind of table", "Private"),
    _("Only for those you invite or send the link to."),
  ],
];

function toRequest(values, rules) {
  return {
    players: Number(values.players),
    bots: Array(Number(values.bots)).fill(values.level),
    invite: invitees(values, "invite"),
    visibility: values.visibility,
    turn_seconds: Number(values.turn_seconds),
    ...limits(values),
    rated: "rated" in values,
    rules: { ...rules, target_score: Number(values.target_score) },
  };
}

/** Takes away the choices that the server would refuse. */
function keepConsistent({ elements: { players, bots, level, rated, invite } }) {
  bots.value = Math.min(bots.value, players.value - 1);
  [...bots.options].forEach(
    (option) => (option.disabled = Number(option.value) >= Number(players.value)),
  );
  level.disabled = bots.value === "0";
  rated.disabled = !level.disabled;
  rated.checked &&= level.disabled;
  const crowded = 1 + typedNames(invite.value).length + Number(bots.value) > players.value;
  invite.setCustomValidity(
    crowded ? _("There are not enough seats for you, these players and the bots.") : "",
  );
}

const numbers = (...values) =>
  values.map((value) => [value, value || pgettext("number of bots", "None")]);

const tableFields = (invited, club) =>
  h(
    "section.panel.stack",
    h("h2", _("The table")),
    h(
      "div.inline",
      select(_("Seats"), "players", numbers(2, 3, 4, 5, 6, 7, 8), invited ? 2 : 4),
      select(_("Bots"), "bots", numbers(0, 1, 2, 3, 4, 5, 6, 7), 0),
      select(_("Bot skill"), "level", LEVELS, "medium"),
    ),
    field(_("Invite players"), "invite", {
      value: invited,
      autocapitalize: "none",
      spellcheck: "false",
      hint: _("Usernames, with commas between. A seat is held for each."),
    }),
    club
      ? forMembers(club)
      : radios(_("Who can sit down"), "visibility", VISIBILITIES, invited ? "private" : "public"),
    select(
      _("Time for each turn"),
      "turn_seconds",
      CLOCKS.map((seconds) => [seconds, duration(seconds)]),
      3 * DAY,
      _("When it runs out, the server makes a move for that player."),
    ),
    lengthFields(),
    checkbox(
      pgettext("kind of table", "Rated"),
      "rated",
      false,
      _("Counts for the leaderboard. People only, no bots."),
    ),
  );

export async function newGamePage({ query }) {
  const club = query.get("club") ? await readClub(encodeURIComponent(query.get("club"))) : null;
  const chosen = await ruleForm({ start: club?.game.rules });
  const create = async (values) => {
    const game = await postOnce("games/", { ...toRequest(values, chosen.rules), club: club?.id });
    chosen.remember();
    location.hash = `#/games/${game.id}`;
  };
  const element = form(
    create,
    h("div.columns", tableFields(query.get("invite"), club), chosen.element),
    h("div.row", submit(_("Create the table"))),
  );
  if (club) fillTerms(element.elements, club.game);
  const update = (changed) => {
    keepConsistent(element);
    chosen.seat(Number(element.elements.players.value));
    keepLength(element.elements, changed, chosen.rules);
  };
  element.addEventListener("input", ({ target }) => update(target));
  update();
  return h("div.page", h("h1", _("Set up a table")), element);
}
