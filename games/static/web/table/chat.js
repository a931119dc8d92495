// Table talk, for seated players.

import { getAll, postOnce } from "../api/client.js";
import { session } from "../api/session.js";
import { _ } from "../languages/gettext.js";
import { h, icon } from "../ui/dom.js";
import { form, submit } from "../ui/forms.js";
import { announce } from "../ui/notices.js";
import { plainName, playerName } from "../ui/player.js";
import { moment } from "../ui/words.js";
import { blocks, report } from "./safety.js";

const NEAR_END_PX = 16;

function content({ text, hidden, deleted }) {
  if (deleted) return h("i.muted", _("This message went with its author’s account."));
  return hidden ? h("i.muted", _("A moderator hid this message.")) : h("bdi", text);
}

function bubble(gameId, message) {
  const { number, username, text, at } = message;
  const mine = username === session.username;
  const flag = () => report(_("Report this message"), { game: gameId, message: number }, text);
  return h(
    "li",
    { class: mine && "mine", "data-number": number },
    h("p", { title: moment(at) }, playerName(message), " ", content(message)),
    !mine &&
      text &&
      h(
        "button.icon-button",
        {
          type: "button",
          "aria-label": _("Report message from {name}", { name: plainName(message) }),
          onclick: flag,
        },
        icon("flag"),
      ),
  );
}

/** `onMessage` gets each message once, and `onWithdrawn` one that later changes or goes. */
export function chat(gameId, { signal, onMessage = () => {}, onWithdrawn = () => {} }) {
  const messages = h("ol.messages", { "data-empty": _("No messages yet.") });
  const scroller = h(
    "div.scroller",
    { tabindex: 0, role: "group", "aria-label": _("Messages") },
    messages,
  );
  const input = h("input", {
    name: "text",
    dir: "auto",
    maxlength: 500,
    required: true,
    autocomplete: "off",
    "aria-label": _("Message"),
    placeholder: _("Say something"),
  });
  const shown = new Map();
  let loaded = false;
  let fetching = Promise.resolve();
  let queued = null;

  function add(message, aloud = true) {
    if (shown.has(message.number)) return;
    const later = [...messages.children].find(
      (item) => Number(item.dataset.number) > message.number,
    );
    // Whoever has scrolled up is reading, and stays there unless the message is their own.
    const below = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
    const follows = !aloud || below < NEAR_END_PX || message.username === session.username;
    const element = messages.insertBefore(bubble(gameId, message), later ?? null);
    shown.set(message.number, { message, element });
    if (follows) scroller.scrollTop = scroller.scrollHeight;
    if (aloud && message.text && message.username !== session.username)
      announce(_("{name} says: {text}", { name: plainName(message), text: message.text }));
    onMessage(message);
  }

  /** `now` is the server's version of a message on show, if it still lists it. */
  function revise({ message, element }, now) {
    if (JSON.stringify(now) === JSON.stringify(message)) return;
    if (now) {
      shown.set(now.number, { message: now, element: bubble(gameId, now) });
      element.replaceWith(shown.get(now.number).element);
    } else {
      shown.delete(message.number);
      element.remove();
    }
    onWithdrawn(message);
  }

  // All of it, because any earlier message may have been hidden or blocked.
  async function refetch() {
    queued = null;
    // What arrives during the request may be missing from the reply, and must stay.
    const before = [...shown.values()];
    const listed = await getAll(`games/${gameId}/chat/`);
    const byNumber = new Map(listed.map((message) => [message.number, message]));
    before.forEach((each) => revise(each, byNumber.get(each.message.number)));
    listed.forEach((message) => add(message, loaded));
    loaded = true;
  }

  /** One request at a time, so that a burst of edits costs two, and replies keep their order. */
  const catchUp = () => (queued ??= fetching = fetching.then(refetch, refetch));
  // The table's stream reports a lost connection, and catches up when it is back.
  const refresh = () => catchUp().catch(() => {});

  blocks.addEventListener("change", refresh, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });

  async function say({ text }) {
    add(await postOnce(`games/${gameId}/chat/`, { text }));
    if (input.value === text) input.value = "";
  }

  const composer = form(say, h("div.inline", input, submit(_("Send"), "")));
  const element = h("section.panel.chat", h("h2", _("Chat")), scroller, composer);
  const reveal = () => {
    element.scrollIntoView({ block: "center" });
    scroller.focus({ preventScroll: true });
  };
  return { element, hear: add, refresh, catchUp, reveal };
}
