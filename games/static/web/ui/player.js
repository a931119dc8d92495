// A player's name, with the marks that say what kind of account it is.

import { rightToLeft } from "../languages/catalogue.js";
import { _, isolated, pgettext } from "../languages/gettext.js";
import { h, icon, spoken } from "./dom.js";

const mark = (picture, word, title) =>
  h(`span.mark.${picture}`, { title }, icon(picture), spoken(" "), h("span.word", word));

/** `player` is a seat, a profile, a leaderboard row or a chat message. */
export const marks = ({ is_bot_account, moderator }) => [
  is_bot_account && mark("bot", pgettext("mark beside a name", "bot"), _("A program plays for this account")),
  moderator && mark("shield", pgettext("mark beside a name", "moderator"), _("A moderator of this server")),
];

/** The name and its marks. With `link`, it leads to the profile. `name` replaces the username. */
export function playerName(player, { link = false, name = player.username } = {}) {
  const shown = name === player.username && player.display_name;
  const text = shown || (name ?? _("Deleted player"));
  return h(
    "span.player",
    link && player.username
      ? h("a.name", { href: `#/players/${player.username}` }, h("bdi", text))
      : h("b.name", { title: text }, h("bdi", text)),
    shown && h("span.handle", spoken(" "), h("bdi", `@${player.username}`)),
    marks(player),
  );
}

export { isolated };

/**
 * For a sentence or a label, where only text will do: "ana", "Ana María (@ana)", "robo (bot)".
 * Among `friends` a display name is enough.
 * @param {{username: string | null, display_name?: string | null, is_bot_account?: boolean}} player
 */
export function plainName({ username, display_name, is_bot_account }, friends = false) {
  const handle = rightToLeft ? isolated(`@${username}`) : `@${username}`;
  const shown = display_name && isolated(display_name) + (friends === true ? "" : ` (${handle})`);
  const name = shown || (username ?? _("Deleted player"));
  return is_bot_account ? _("{name} (bot)", { name }) : name;
}
