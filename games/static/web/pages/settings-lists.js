// The two lists in Settings: blocked players and tokens.

import { getAll, post, request } from "../api/client.js";
import { action, copyable } from "../ui/buttons.js";
import { fill, h } from "../ui/dom.js";
import { USERNAME, field, form, radios, select, submit } from "../ui/forms.js";
import { day } from "../ui/words.js";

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
      action(".small", "Unblock", () => remove(username), { "aria-label": `Unblock ${username}` }),
    ),
  );
  const add = async ({ username }, element) => {
    await post("me/blocks/", { username: username.trim() });
    element.reset();
    await list.refresh();
  };
  return [
    h("p.muted", "They cannot invite you, chat to you or share a new table with you."),
    list.element,
    form(add, h("div.inline", field("Player to block", "username", USERNAME), submit("Block", ""))),
  ];
}

// An empty value makes a token with no scopes.
const RIGHTS = [
  ["play", "Play", "Read, make moves, chat, and open or join games, tournaments and clubs."],
  ["read", "Read", "See your games, your cards included, and change nothing."],
  ["notify", "Notify", "Manage your webhooks, and nothing else."],
  ["play notify", "Play and notify", "For a bot that plays from webhooks."],
  ["", "Everything", "It can also export your data, revoke your logins, and make other tokens."],
];
const LIFETIMES = [
  ["1", "A day"],
  ["30", "30 days"],
  ["365", "A year"],
  ["3650", "Ten years"],
];

const maker = ({ id, name }) => (name ? `token ${id}, “${name}”` : `login ${id}`);

function tokenRow(token, remove) {
  const { id, name, current, scopes, made_by, ends_with_maker, created_at, expires_at } = token;
  const label = name || "Login";
  return h(
    "li.spread",
    h(
      "div",
      h("b", label),
      " ",
      name && h("span.tag", scopes?.join(", ") ?? "everything"),
      h(
        "p.hint",
        `No. ${id}. Made ${day(created_at)}`,
        made_by && ` by ${maker(made_by)}`,
        !expires_at.startsWith("9999") && `, expires ${day(expires_at)}`,
      ),
      ends_with_maker && h("p.hint", `Revoking token ${made_by.id} revokes this one too.`),
    ),
    current
      ? h("span.tag", "this browser")
      : action(".small", "Revoke", () => remove(id), { "aria-label": `Revoke ${label}` }),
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
      copyable("Your new token", token),
      h("p.hint", "Copy it now: it is not shown again."),
    );
    element.reset();
    await list.refresh();
  };
  return [
    h(
      "p.muted",
      "A token lets a script of yours use ",
      h("a", { href: "/api/docs/" }, "the API"),
      " as you.",
    ),
    list.element,
    form(
      add,
      field("Name for a new token", "name", { required: true, autocomplete: "off" }),
      radios("What it may do", "rights", RIGHTS, "play"),
      select("How long it lasts", "days", LIFETIMES, "365"),
      h("div.row", submit("Create", "")),
    ),
    fresh,
  ];
}
