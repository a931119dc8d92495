// A player's name, with the marks that say what kind of account it is.

import { h, icon, spoken } from "./dom.js";

const mark = (picture, word, title) =>
  h(`span.mark.${picture}`, { title }, icon(picture), spoken(" "), h("span.word", word));

/** `player` is a seat, a profile, a leaderboard row or a chat message. */
export const marks = ({ is_bot_account, moderator }) => [
  is_bot_account && mark("bot", "bot", "A program plays for this account"),
  moderator && mark("shield", "moderator", "A moderator of this server"),
];

/** The name and its marks. With `link`, it leads to the profile. `name` replaces the username. */
export function playerName(player, { link = false, name = player.username } = {}) {
  const text = name ?? "Deleted player";
  return h(
    "span.player",
    link && player.username
      ? h("a.name", { href: `#/players/${player.username}` }, text)
      : h("b.name", { title: text }, text),
    marks(player),
  );
}

/** For a sentence or a label, where only text will do: "ana", "robo (bot)". */
export const plainName = ({ username, is_bot_account }) =>
  (username ?? "Deleted player") + (is_bot_account ? " (bot)" : "");
