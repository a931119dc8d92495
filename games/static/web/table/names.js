// What to call the seats.

const BOTS = ["Ada", "Baz", "Cleo", "Dot", "Eli", "Fig"];

export function seatName({ seat, username, bot, state }) {
  if (bot) return `Bot ${BOTS[seat % BOTS.length]}`;
  return username ?? (state === "open" ? "Open seat" : "Deleted player");
}

export const isMine = (game, seat) => game.you?.seat === seat;

/** A seat's name at the start of a sentence. */
export const who = (game, seat) => (isMine(game, seat) ? "You" : seatName(game.seats[seat]));

export const wins = (game, seat) => `${who(game, seat)} ${isMine(game, seat) ? "win" : "wins"}`;
