import { postOnce } from "../api/client.js";
import { CLOCKS } from "../pages/new-game.js";
import { ruleForm } from "../rules/form.js";
import { limits } from "../table/lengths.js";
import { MOST_ROUNDS, STANDARD } from "../table/rules.js";
import { h } from "../ui/dom.js";
import { checkbox, field, form, radios, select, submit } from "../ui/forms.js";
import { duration } from "../ui/words.js";

const [MINUTE, HOUR, DAY] = [60, 3600, 86400];
const TIME_LIMITS = [10 * MINUTE, HOUR / 2, HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY, 30 * DAY];
const VISIBILITIES = [
  ["public", "Public", "Listed for everyone. Anyone may join or watch."],
  ["private", "Private", "Only for those you send the link to."],
];

const lengths = (all) => all.map((seconds) => [seconds, duration(seconds)]);
const number = (max, more) => ({ type: "number", inputmode: "numeric", min: 1, max, ...more });

const toRequest = (values, rules) => ({
  name: values.name,
  stages: Number(values.stages),
  table_size: Number(values.table_size),
  visibility: values.visibility,
  starts_at: values.starts_at ? new Date(values.starts_at).toISOString() : null,
  game: {
    rules: { ...rules, target_score: Number(values.target_score) },
    turn_seconds: Number(values.turn_seconds),
    ...limits(values),
    rated: "rated" in values,
  },
});

const tournamentFields = () =>
  h(
    "section.panel.stack",
    h("h2", "The tournament"),
    field("Name", "name", { required: true, maxlength: 80, autocomplete: "off" }),
    h(
      "div.inline",
      field("Stages", "stages", number(20, { value: 3, required: true })),
      select(
        "Seats at a table",
        "table_size",
        [2, 3, 4, 5, 6].map((size) => [size, size]),
        4,
      ),
    ),
    h("p.hint", "Everyone plays one game in each stage, against those who are doing as well."),
    radios("Who can enter", "visibility", VISIBILITIES, "public"),
    field("Start (optional)", "starts_at", {
      type: "datetime-local",
      hint: "In your own time. Leave it empty to start the tournament yourself.",
    }),
  );

const gameFields = () =>
  h(
    "section.panel.stack",
    h("h2", "Each game"),
    select("Time for each turn", "turn_seconds", lengths(CLOCKS), DAY),
    select(
      "Time limit",
      "time_limit_seconds",
      lengths(TIME_LIMITS),
      7 * DAY,
      "The server then plays the round out, so no stage takes longer.",
    ),
    h(
      "div.inline",
      field(
        "Target score",
        "target_score",
        number(1000, { value: STANDARD.target_score, required: true }),
      ),
      field("Most rounds", "max_rounds", number(MOST_ROUNDS, { placeholder: "Any" })),
    ),
    checkbox("Rated", "rated", false, "Counts for the leaderboard."),
  );

export async function announcePage() {
  const chosen = await ruleForm({ memory: "tournament-rules", usual: { scoring: "lowest_wins" } });
  const create = async (values) => {
    const tournament = await postOnce("tournaments/", toRequest(values, chosen.rules));
    chosen.remember();
    location.hash = `#/tournaments/${tournament.id}`;
  };
  const element = form(
    create,
    h("div.columns", h("div.stack", tournamentFields(), gameFields()), chosen.element),
    h("div.row", submit("Create the tournament")),
  );
  const seat = () => chosen.seat(Number(element.elements.table_size.value));
  element.addEventListener("input", seat);
  seat();
  return h("div.page", h("h1", "Announce a tournament"), element);
}
