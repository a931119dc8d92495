// @ts-check
// What the address leads to, told to someone who is not logged in.

import { get, postOnce } from "../api/client.js";
import { join, playBots } from "../api/games.js";
import { session } from "../api/session.js";
import { _, isolated, ngettext, pgettext } from "../languages/gettext.js";
import { summary } from "../table/rules.js";
import { h } from "../ui/dom.js";
import { plainName } from "../ui/player.js";

/**
 * @typedef {object} Invitation
 * @property {unknown} words What to show.
 * @property {boolean} [late] Whether only someone who has an account can get anywhere.
 * @property {{label: string, go: () => Promise<unknown>}} [offer] What a guest can do at once.
 */

const LINK = /^#\/(games|tournaments|clubs)\/([0-9a-f-]{36})\/?(\?|$)/;
const TAGLINE = _("Be first to lose your cards. Play friends or bots, in one sitting or a turn a day.");

/**
 * @param {string} text
 * @returns {Invitation}
 */
const late = (text) => ({ words: h("p", text), late: true });

/** @param {{host: string | null, host_display_name: string | null}} preview */
const hostOf = (preview) =>
  plainName({ username: preview.host, display_name: preview.host_display_name });

/**
 * @param {string} sentence
 * @param {(string | false)[]} details
 */
const invites = (sentence, ...details) => [
  h("p.invited", sentence),
  details.map((text) => text && h("p.invited-to", h("bdi", text))),
];

/** @type {Record<string, (preview: any, id: string, code?: string) => Invitation>} */
const KINDS = {
  games(/** @type {Schemas["GamePreview"]} */ table, id, code) {
    if (table.state === "started") return late(_("This table has started. If you have a seat, log in."));
    if (table.state !== "open") return late(_("This table has closed. If you played at it, log in."));
    if (!table.open_seats)
      return late(_("Every seat at this table is taken or held. If one is held for you, log in."));
    const rated = pgettext("a table", "It is rated, so you need an account.");
    const sentence = ngettext(
      "{name} invites you to a table for {count}.",
      "{name} invites you to a table for {count}.",
      table.players,
      { name: hostOf(table) },
    );
    return {
      words: invites(sentence, summary(table), table.rated && rated),
      offer: table.rated ? undefined : { label: _("Sit down"), go: () => join(id, code) },
    };
  },

  tournaments(/** @type {Schemas["TournamentPreview"]} */ cup, id, code) {
    if (cup.state === "started") return late(_("This tournament has started. If you are in it, log in."));
    if (cup.state !== "open") return late(_("This tournament takes no more entrants. Log in to see it."));
    const sentence = _("{name} invites you to the tournament “{tournament}”.", {
      name: hostOf(cup),
      tournament: isolated(cup.name),
    });
    const rated = pgettext("a tournament", "It is rated, so you need an account.");
    const go = () => postOnce(`tournaments/${id}/join/`, { invite_code: code });
    return {
      words: invites(sentence, cup.description, cup.game.rated && rated),
      offer: cup.game.rated ? undefined : { label: _("Enter the tournament"), go },
    };
  },

  clubs(club, id, code) {
    if (club.state !== "open") return late(_("This club is full. If you are a member, log in."));
    const sentence = _("{name} invites you to the club “{club}”.", {
      name: hostOf(club),
      club: isolated(club.name),
    });
    const go = () => postOnce(`clubs/${id}/join/`, { invite_code: code });
    return { words: invites(sentence, club.description), offer: { label: _("Join the club"), go } };
  },
};

async function dealWithBots() {
  const game = await playBots(["easy", "medium", "medium"]);
  history.pushState(null, "", `#/games/${game.id}`);
}

/**
 * @param {URLSearchParams} query
 * @returns {Promise<Invitation>}
 */
export async function invitation(query) {
  const [, kind, id] = location.hash.match(LINK) ?? [];
  const code = query.get("invite_code") ?? undefined;
  if (!kind) {
    const front = /^#?\/?$/.test(location.hash);
    const offer = front ? { label: _("Play against bots"), go: dealWithBots } : undefined;
    return { words: h("p", TAGLINE), offer };
  }
  const unknown = { words: h("p", _("Sign up or log in to see where this link leads.")) };
  // With no code it is either public or, most likely if they have been here, already their own.
  if (!code && (session.returning || kind === "clubs")) return unknown;
  try {
    return KINDS[kind](await get(`${kind}/${id}/preview/`, { invite_code: code }), id, code);
  } catch (problem) {
    const wrong = code && /** @type {{code?: string}} */ (problem).code === "not_found";
    return wrong ? late(_("This link leads nowhere. Check that you have copied all of it.")) : unknown;
  }
}
