// What the moderators have told the player, with whatever the player can do about it.

import { get, post, postOnce } from "../api/client.js";
import { session } from "../api/session.js";
import { _, pgettext, rich } from "../languages/gettext.js";
import { h } from "../ui/dom.js";
import { USERNAME, field, form, submit } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { paged } from "../ui/paged.js";
import { moment } from "../ui/words.js";
import { quote, sanctionPanel } from "./appeal.js";

/** The kinds that the player must acknowledge, each with its dialog's title. */
export const GRAVE = { warning: _("A warning"), renamed: _("Your name was changed") };

export const acknowledge = ({ id }) => post(`me/notices/${id}/acknowledge/`);

/** The login stays, and every page is drawn again. */
export function useName(username) {
  if (username !== session.username) session.begin({ username, token: session.token });
}

const namePanel = ({ username: given }) =>
  h(
    "section.panel.stack",
    h("h2", _("Choose a new name")),
    h("p", rich(_("For now you are {name}. You can choose once."), { name: h("b", h("bdi", given)) })),
    form(
      async ({ username }) => {
        const chosen = await postOnce("me/name/", { username: username.trim() });
        useName(chosen.username);
        toast(_("You are now {name}. Log in by that name from now on.", { name: chosen.username }));
      },
      field(_("New name"), "username", {
        ...USERNAME,
        hint: _("3 to 30 letters, digits, _ or -."),
      }),
      h("div.row", submit(_("Take this name"))),
    ),
  );

function row(notice) {
  const unread = !notice.acknowledged_at;
  // Should this fail, the notice only stays new.
  if (unread && !GRAVE[notice.kind]) acknowledge(notice).catch(() => {});
  return h(
    "li",
    h("p.hint", moment(notice.at), " ", unread && h("span.tag", pgettext("a notice", "New"))),
    h(
      "p",
      notice.text,
      " ",
      notice.game && h("a", { href: `#/games/${notice.game}` }, _("See the game")),
      notice.kind === "club" && h("a", { href: "#/clubs" }, _("See your clubs")),
      notice.tournament &&
        h("a", { href: `#/tournaments/${notice.tournament}` }, _("See the tournament")),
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
    h(
      "div.page-head",
      h("h1", _("Notices")),
      h("p.muted", _("From the moderators, your clubs and your tournaments, to you alone.")),
    ),
    name.may_choose && namePanel(name),
    sanctions.map(sanctionPanel),
    h(
      "section.panel.stack",
      page.results.length
        ? [list, paged(list, page, row)]
        : h("p.muted", _("You have no notices.")),
    ),
  );
}
