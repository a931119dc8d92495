// The two lists in Settings: blocked players and tokens.

import { getAll, post, request } from "../api/client.js";
import { action, copyable } from "../ui/buttons.js";
import { fill, h } from "../ui/dom.js";
import { USERNAME, field, form, submit } from "../ui/forms.js";
import { day } from "../ui/words.js";

async function liveList(path, draw) {
  const element = h("ul.rows", { tabindex: -1 });
  const refresh = async () =>
    fill(
      element,
      (await getAll(path)).map((item) => draw(item, remove)),
    );
  async function remove(id) {
    await request("DELETE", `${path}${id}/`);
    await refresh();
    element.focus();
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

function tokenRow({ id, name, current, created_at, expires_at }, remove) {
  const label = name || "Login";
  return h(
    "li.spread",
    h(
      "div.name",
      h("b", label),
      h("p.hint", `Made ${day(created_at)}`, expires_at && `, expires ${day(expires_at)}`),
    ),
    current
      ? h("span.tag", "this browser")
      : action(".small", "Revoke", () => remove(id), { "aria-label": `Revoke ${label}` }),
  );
}

export async function tokens() {
  const list = await liveList("me/tokens/", tokenRow);
  const fresh = h("div.field", { role: "status" });
  const add = async ({ name }, element) => {
    const { token } = await post("me/tokens/", { name });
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
      h(
        "div.inline",
        field("Name for a new token", "name", { required: true, autocomplete: "off" }),
        submit("Create", ""),
      ),
    ),
    fresh,
  ];
}
