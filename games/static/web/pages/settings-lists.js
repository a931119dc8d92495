// The two lists in Settings: blocked players and tokens.

import { getAll, post, request } from "../api/client.js";
import { _, pgettext, rich } from "../languages/gettext.js";
import { action, copyable } from "../ui/buttons.js";
import { fill, h } from "../ui/dom.js";
import { USERNAME, field, form, radios, select, submit } from "../ui/forms.js";
import { day, duration } from "../ui/words.js";

async function liveList(path, draw, removed = () => {}) {
  const element = h("ul.rows", { tabindex: -1 });
  const refresh = async () =>
    fill(
      element,
      (await getAll(path)).map((item) => draw(item, remove)),
    );
  async function remove(id) {
    await request("DELETE", `${path}${id}/`).catch((problem) => {
      if (problem.code !== "not_found") throw problem; // Gone already, which is what was wanted.
    });
    removed(id);
    // The button is about to go. Whoever has moved on to a field meanwhile stays there.
    if (element.contains(document.activeElement)) element.focus();
    await refresh();
  }
  await refresh();
  return { element, refresh };
}

export async function blocks() {
  const list = await liveList("me/blocks/", ({ username }, remove) =>
    h(
      "li.spread",
      h("b.name", username),
      action(".small", _("Unblock"), () => remove(username), {
        "aria-label": _("Unblock {name}", { name: username }),
      }),
    ),
  );
  const add = async ({ username }, element) => {
    await post("me/blocks/", { username: username.trim() });
    element.reset();
    await list.refresh();
  };
  return [
    h("p.muted", _("They cannot invite you, chat to you or share a new table with you.")),
    list.element,
    form(
      add,
      h("div.inline", field(_("Player to block"), "username", USERNAME), submit(_("Block"), "")),
    ),
  ];
}

// An empty value makes a token with no scopes.
const RIGHTS = [
  [
    "play",
    pgettext("right of a token", "Play"),
    _("Read, make moves, chat, and open or join games, tournaments and clubs."),
  ],
  [
    "read",
    pgettext("right of a token", "Read"),
    _("See your games, your cards included, and change nothing."),
  ],
  ["notify", pgettext("right of a token", "Notify"), _("Manage your webhooks, and nothing else.")],
  [
    "play notify",
    pgettext("right of a token", "Play and notify"),
    _("For a bot that plays from webhooks."),
  ],
  [
    "",
    pgettext("right of a token", "Everything"),
    _("It can also export your data, revoke your logins, and make other tokens."),
  ],
];
const LIFETIMES = [
  ["1", _("A day")],
  ["30", duration(30 * 86400)],
  ["365", _("A year")],
  ["3650", _("Ten years")],
];

const SCOPES = {
  read: pgettext("right of a token", "read"),
  play: pgettext("right of a token", "play"),
  notify: pgettext("right of a token", "notify"),
};

const scopeNames = (scopes) =>
  scopes?.map((scope) => SCOPES[scope] ?? scope).join(", ") ??
  pgettext("right of a token", "everything");

/** Ids go in as text, which gets no separator of thousands. */
function origin({ id, made_by, created_at }) {
  const made = { id: String(id), date: day(created_at) };
  if (!made_by) return _("No. {id}. Made {date}.", made);
  const by = { ...made, maker: String(made_by.id), name: made_by.name };
  return made_by.name
    ? _("No. {id}. Made {date} by token {maker}, “{name}”.", by)
    : _("No. {id}. Made {date} by login {maker}.", by);
}

function tokenRow(token, remove) {
  const { id, name, current, scopes, made_by, ends_with_maker, expires_at } = token;
  const label = name || pgettext("a session on a device", "Login");
  return h(
    "li.spread",
    h(
      "div",
      h("b", h("bdi", label)),
      " ",
      name && h("span.tag", scopeNames(scopes)),
      h(
        "p.hint",
        origin(token),
        // Translators: "It" is a token or a login.
        !expires_at.startsWith("9999") && [" ", _("It expires {date}.", { date: day(expires_at) })],
      ),
      ends_with_maker &&
        h("p.hint", _("Revoking token {id} revokes this one too.", { id: String(made_by.id) })),
    ),
    current
      ? h("span.tag", _("this browser"))
      : action(".small", _("Revoke"), () => remove(id), {
          "aria-label": _("Revoke {name}", { name: label }),
        }),
  );
}

export async function tokens(me) {
  const fresh = h("div.field", { role: "status" });
  let shown = null;
  const list = await liveList("me/tokens/", tokenRow, (id) => id === shown && fill(fresh));
  if (me.guest) return list.element;
  const add = async ({ name, rights, days }, element) => {
    const scopes = rights ? rights.split(" ") : undefined;
    const { id, token } = await post("me/tokens/", { name, scopes, days: Number(days) });
    shown = id;
    fill(
      fresh,
      copyable(_("Your new token"), token),
      h("p.hint", _("Copy it now: it is not shown again.")),
    );
    element.reset();
    await list.refresh();
  };
  return [
    h(
      "p.muted",
      rich(_("A token lets a script of yours use <link>the API</link> as you."), {
        link: (words) => h("a", { href: "/api/docs/" }, words),
      }),
    ),
    list.element,
    form(
      add,
      field(_("Name for a new token"), "name", { required: true, autocomplete: "off" }),
      radios(_("What it may do"), "rights", RIGHTS, "play"),
      select(_("How long it lasts"), "days", LIFETIMES, "365"),
      h("div.row", submit(_("Create"), "")),
    ),
    fresh,
  ];
}
