// Table talk, for seated players.

import { getAll, postOnce } from "../api/client.js";
import { session } from "../api/session.js";
import { h, icon } from "../ui/dom.js";
import { form, submit } from "../ui/forms.js";
import { announce } from "../ui/notices.js";
import { moment } from "../ui/words.js";
import { report } from "./safety.js";

const author = (message) => message.username ?? "Deleted player";

function bubble(gameId, message) {
  const { number, username, text, hidden, at } = message;
  const mine = username === session.username;
  const flag = () => report("Report this message", { game: gameId, message: number }, text);
  return h(
    "li",
    { class: mine && "mine", "data-number": number },
    h(
      "p",
      { title: moment(at) },
      h("b", author(message)),
      " ",
      hidden ? h("i.muted", "A moderator hid this message.") : h("bdi", text),
    ),
    !mine &&
      !hidden &&
      h(
        "button.icon-button",
        { type: "button", "aria-label": `Report message from ${author(message)}`, onclick: flag },
        icon("flag"),
      ),
  );
}

/** `onMessage` gets each message once. */
export function chat(gameId, onMessage = () => {}) {
  const messages = h("ol.messages");
  const scroller = h(
    "div.scroller",
    { tabindex: 0, role: "group", "aria-label": "Messages" },
    messages,
  );
  const input = h("input", {
    name: "text",
    maxlength: 500,
    required: true,
    autocomplete: "off",
    "aria-label": "Message",
    placeholder: "Say something",
  });
  // Not the highest number shown: my own message may arrive before an earlier one that I missed.
  let fetched = null;

  function add(message, aloud = true) {
    const later = [...messages.children].find(
      (item) => Number(item.dataset.number) >= message.number,
    );
    if (Number(later?.dataset.number) === message.number) return;
    messages.insertBefore(bubble(gameId, message), later ?? null);
    scroller.scrollTop = scroller.scrollHeight;
    if (aloud && message.text && message.username !== session.username)
      announce(`${author(message)} says: ${message.text}`);
    onMessage(message);
  }

  async function catchUp() {
    const missed = await getAll(`games/${gameId}/chat/`, { after: fetched });
    missed.forEach((message) => add(message, fetched !== null));
    fetched = missed.at(-1)?.number ?? fetched ?? 0;
  }

  async function say({ text }) {
    add(await postOnce(`games/${gameId}/chat/`, { text }));
    if (input.value === text) input.value = "";
  }

  const composer = form(say, h("div.inline", input, submit("Send", "")));
  return { element: h("section.panel.chat", h("h2", "Chat"), scroller, composer), add, catchUp };
}
