// The sanctions that a player is under, and their one appeal against each.

import { get, postOnce } from "../api/client.js";
import { session } from "../api/session.js";
import { _ } from "../languages/gettext.js";
import { fill, h } from "../ui/dom.js";
import { field, form, submit } from "../ui/forms.js";
import { explain } from "../ui/notices.js";
import { moment } from "../ui/words.js";

const DECISIONS = {
  granted: _("Your appeal was granted."),
  refused: _("Your appeal was refused."),
  lapsed: _("Your appeal lapsed: the sanction ended before anyone decided."),
};

export const quote = (text) => text && h("blockquote.moderator-words", h("bdi", text));

function outcome({ status, answer }) {
  if (status === "open")
    return h("p", { role: "status" }, _("Your appeal is waiting for a moderator."));
  return [h("p", DECISIONS[status] ?? _("Your appeal is closed.")), quote(answer)];
}

// What is typed but not sent, by login and kind of sanction. It outlasts the page's next drawing.
const drafts = new Map();

/** The form, or how the appeal stands. */
function appealBox({ kind, appeal }) {
  const [box, key] = [h("div.stack"), `${session.token} ${kind}`];
  async function send({ text }) {
    fill(box, outcome((await postOnce("me/appeal/", { kind, text })).appeal));
    drafts.delete(key);
  }
  function appealForm() {
    const element = form(
      send,
      field(_("Your appeal"), "text", {
        tag: "textarea",
        rows: 4,
        maxlength: 2000,
        required: true,
        oninput: ({ target }) => drafts.set(key, target.value),
        hint: _("You can appeal once. Another moderator decides, where there is one."),
      }),
      h("div.row", submit(_("Send the appeal"), "")),
    );
    element.elements.text.value = drafts.get(key) ?? "";
    return element;
  }
  fill(box, appeal ? outcome(appeal) : appealForm());
  return box;
}

function title({ kind, until }) {
  const time = until && moment(until);
  if (kind === "mute")
    return until ? _("You are muted until {time}", { time }) : _("You are muted for good");
  if (kind === "suspension")
    return until ? _("You are suspended until {time}", { time }) : _("You are suspended for good");
  return _("A moderator has restricted your account");
}

export const sanctionPanel = (sanction) =>
  h("section.panel.stack", h("h2", title(sanction)), quote(sanction.reason), appealBox(sanction));

/** For the page that a suspended player sees. It fills itself. */
export function appealPanel() {
  const panel = h("div");
  get("me/appeal/").then(
    ({ sanctions }) => fill(panel, sanctions.filter(({ kind }) => kind === "suspension").map(appealBox)),
    (error) => fill(panel, h("p.error", explain(error))),
  );
  return panel;
}
