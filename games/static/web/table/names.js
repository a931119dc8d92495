// What to call the seats.

import { _, pgettext } from "../languages/gettext.js";
import { plainName, playerName } from "../ui/player.js";

const BOTS = [
  // Translators: A bot's name. Write it in your language's script.
  _("Bot Ada"),
  _("Bot Baz"),
  _("Bot Cleo"),
  _("Bot Dot"),
  _("Bot Eli"),
  _("Bot Fig"),
  _("Bot Gus"),
  _("Bot Hal"),
];
// Translators: As sentences address the player. It is never shown: a rival of this name gets their username added.
const YOU = pgettext("the player who reads", "You");

function nameless({ seat, bot, state }) {
  if (bot) return BOTS[seat % BOTS.length];
  return state === "open" ? _("Open seat") : undefined;
}

/** As text, for a sentence. */
export const seatName = (seat) => nameless(seat) ?? plainName(seat);

/** As an element, with its marks. With `link`, a person's name leads to their profile. */
export const seatLabel = (seat, link = false) => playerName(seat, { link, name: nameless(seat) });

const letters = (name) => name.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Whether a seat's display name is enough: at a private table, and like no other name there. */
function isFamiliar(game, seat) {
  if (game.visibility !== "private" || game.tournament || !seat.display_name) return false;
  const others = game.seats.filter((other) => other.seat !== seat.seat);
  const names = others.flatMap((other) => [nameless(other), other.username, other.display_name]);
  return ![YOU, ...names].some((name) => name && letters(name) === letters(seat.display_name));
}

/** Whose seat it is, even after a forfeit. */
export function shortName(game, number) {
  const seat = game.seats[number];
  return nameless(seat) ?? plainName(seat, isFamiliar(game, seat));
}

export const isMine = (game, seat) => game.you?.seat === seat;

/** Whether the viewer chose this entry's move, which autoplay, a plan or a timeout is not. */
export const isOwnMove = (game, entry) =>
  entry.by === "player" && !entry.auto && !entry.planned && isMine(game, entry.seat);

/** Whether the viewer plays a seat in person, so that a sentence about it says "You". */
export const isYou = (game, seat) => isMine(game, seat) && !game.seats[seat].forfeited;

/** Who else plays a seat, as the subject of a sentence: its owner, or after a forfeit the stand-in. */
export function who(game, seat) {
  const name = shortName(game, seat);
  if (!game.seats[seat].forfeited) return name;
  // Translators: These two stand for {name} as the subject of "{name} passed." and the like.
  return isMine(game, seat) ? _("The bot in your seat") : _("The bot for {name}", { name });
}

/** The game with only those seats forfeited that were so before `entry` of its `log`. */
export function before(game, log, entry) {
  const later = ({ seat }) =>
    log.some((each) => each.type === "forfeit" && each.seat === seat && each.seq >= entry.seq);
  const seats = game.seats.map((seat) => ({ ...seat, forfeited: seat.forfeited && !later(seat) }));
  return { ...game, seats };
}
