// The sanctions that a player is under, and their one appeal against each.

import { get, postOnce } from "../api/client.js";
import { dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { field, form, submit } from "../ui/forms.js";
import { explain } from "../ui/notices.js";
import { moment } from "../ui/words.js";

const STATES = { mute: "You are muted", suspension: "You are suspended" };

export const quote = (text) => text && h("blockquote.moderator-words", h("bdi", text));

function outcome({ status, answer }) {
  if (status === "open") return h("p", { role: "status" }, "Your appeal is waiting for a moderator.");
  return [h("p", `Your appeal was ${status}.`), quote(answer)];
}

/** The form, or how the appeal stands. `send(text)` makes it, and gives the sanction. */
function appealBox(appeal, send) {
  const box = h("div.stack");
  const appealForm = () =>
    form(
      async ({ text }) => fill(box, outcome((await send(text)).appeal)),
      field("Your appeal", "text", {
        tag: "textarea",
        rows: 4,
        maxlength: 2000,
        required: true,
        hint: "You can appeal once. Another moderator decides, where there is one.",
      }),
      h("div.row", submit("Send the appeal", "")),
    );
  fill(box, appeal ? outcome(appeal) : appealForm());
  return box;
}

const withToken = ({ kind, appeal }) =>
  appealBox(appeal, (text) => postOnce("me/appeal/", { kind, text }));

export const sanctionPanel = (sanction) =>
  h(
    "section.panel.stack",
    h("h2", `${STATES[sanction.kind]} ${sanction.until ? `until ${moment(sanction.until)}` : "for good"}`),
    quote(sanction.reason),
    withToken(sanction),
  );

/** For the page that a suspended player sees. It fills itself. */
export function appealPanel() {
  const panel = h("div");
  get("me/appeal/").then(
    ({ sanctions }) => fill(panel, sanctions.filter(({ kind }) => kind === "suspension").map(withToken)),
    (error) => fill(panel, h("p.error", explain(error))),
  );
  return panel;
}

/** For a login that was refused with `suspended`, and so gave no token. */
export function appealDialog(problem, { username, password }) {
  const send = (text) => postOnce("auth/appeal/", { username, password, kind: "suspension", text });
  return dialog("Your account is suspended", () => [
    h("p", explain(problem)),
    appealBox(problem.body.appeal, send),
  ]);
}
