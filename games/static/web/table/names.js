// What to call the seats.

import { plainName, playerName } from "../ui/player.js";

const BOTS = ["Ada", "Baz", "Cleo", "Dot", "Eli", "Fig", "Gus", "Hal"];

function nameless({ seat, bot, state }) {
  if (bot) return `Bot ${BOTS[seat % BOTS.length]}`;
  return state === "open" ? "Open seat" : undefined;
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
  return !["you", ...names].some((name) => name && letters(name) === letters(seat.display_name));
}

function shortName(game, number) {
  const seat = game.seats[number];
  return nameless(seat) ?? plainName(seat, isFamiliar(game, seat));
}

export const isMine = (game, seat) => game.you?.seat === seat;

/** Whether the viewer chose this entry's move, which autoplay, a plan or a timeout is not. */
export const isOwnMove = (game, entry) =>
  entry.by === "player" && !entry.auto && !entry.planned && isMine(game, entry.seat);

/** Whose seat it is, at the start of a sentence. */
export const owner = (game, seat) => (isMine(game, seat) ? "You" : shortName(game, seat));

/** Who plays a seat, at the start of a sentence: its owner, or after a forfeit the stand-in. */
export function who(game, seat) {
  if (!game.seats[seat].forfeited) return owner(game, seat);
  return isMine(game, seat) ? "The bot in your seat" : `The bot for ${shortName(game, seat)}`;
}

export const wins = (game, seat) =>
  `${who(game, seat)} ${isMine(game, seat) && !game.seats[seat].forfeited ? "win" : "wins"}`;

/** The game with only those seats forfeited that were so before `entry` of its `log`. */
export function before(game, log, entry) {
  const later = ({ seat }) =>
    log.some((each) => each.type === "forfeit" && each.seat === seat && each.seq >= entry.seq);
  const seats = game.seats.map((seat) => ({ ...seat, forfeited: seat.forfeited && !later(seat) }));
  return { ...game, seats };
}
