// What the moderators have told the player, with whatever the player can do about it.

import { get, post, postOnce } from "../api/client.js";
import { session } from "../api/session.js";
import { h } from "../ui/dom.js";
import { USERNAME, field, form, submit } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { paged } from "../ui/paged.js";
import { moment } from "../ui/words.js";
import { quote, sanctionPanel } from "./appeal.js";

/** The kinds that the player must acknowledge, each with its dialog's title. */
export const GRAVE = { warning: "A warning", renamed: "Your name was changed" };

export const acknowledge = ({ id }) => post(`me/notices/${id}/acknowledge/`);

/** The login stays, and every page is drawn again. */
export function useName(username) {
  if (username !== session.username) session.begin({ username, token: session.token });
}

const namePanel = ({ username: given }) =>
  h(
    "section.panel.stack",
    h("h2", "Choose a new name"),
    h("p", "For now you are ", h("b", given), ". You can choose once."),
    form(
      async ({ username }) => {
        const chosen = await postOnce("me/name/", { username: username.trim() });
        useName(chosen.username);
        toast(`You are now ${chosen.username}. Log in by that name from now on.`);
      },
      field("New name", "username", { ...USERNAME, hint: "3 to 30 letters, digits, _ or -." }),
      h("div.row", submit("Take this name")),
    ),
  );

function row(notice) {
  const unread = !notice.acknowledged_at;
  // Should this fail, the notice only stays new.
  if (unread && !GRAVE[notice.kind]) acknowledge(notice).catch(() => {});
  return h(
    "li",
    h("p.hint", moment(notice.at), " ", unread && h("span.tag", "New")),
    h(
      "p",
      notice.text,
      " ",
      notice.game && h("a", { href: `#/games/${notice.game}` }, "See the game"),
      notice.kind === "club" && h("a", { href: "#/clubs" }, "See your clubs"),
      notice.tournament && h("a", { href: `#/tournaments/${notice.tournament}` }, "See the tournament"),
    ),
    quote(notice.reason),
  );
}

export async function noticesPage() {
  const [page, { sanctions }, name] = await Promise.all(
    ["me/notices/", "me/appeal/", "me/name/"].map((path) => get(path)),
  );
  const list = h("ul.notice-list");
  return h(
    "div.page.medium",
    h("div.page-head", h("h1", "Notices"), h("p.muted", "From the moderators, your clubs and your tournaments, to you alone.")),
    name.may_choose && namePanel(name),
    sanctions.map(sanctionPanel),
    h(
      "section.panel.stack",
      page.results.length ? [list, paged(list, page, row)] : h("p.muted", "You have no notices."),
    ),
  );
}
