// The calls about one game that take more than a path.

import { get, post, postOnce } from "./client.js";
import { randomId } from "./random.js";

export const isOver = (game) => game.status === "finished" || game.status === "aborted";
export const hasOpenSeat = (game) => game.seats.some((seat) => seat.state === "open");

/** Entropy of our own goes into the shuffle, so the server cannot have chosen the deal. */
export const join = (id, inviteCode) =>
  postOnce(`games/${id}/join/`, { invite_code: inviteCode, entropy: randomId() });

export const start = (id, level) => postOnce(`games/${id}/start/`, { level, entropy: randomId() });

export const rematch = (id) => postOnce(`games/${id}/rematch/`, { entropy: randomId() });

/** A table made full is dealt at once, with no entropy of ours. So `start` seats the first bot. */
export async function playBots([first, ...bots]) {
  const { id } = await postOnce("games/", {
    players: bots.length + 2,
    bots,
    visibility: "private",
  });
  try {
    return await start(id, first);
  } catch (problem) {
    // If this fails too, the table is listed among the player's games, to start or to leave.
    await post(`games/${id}/leave/`).catch(() => {});
    throw problem;
  }
}

/** The version pins the move to the table that the player was looking at. */
export const move = (game, legalMove) =>
  postOnce(`games/${game.id}/moves/`, { ...legalMove, version: game.version });

/** Every log entry with a `seq` above `after`. */
export async function readLog(id, after = 0) {
  const entries = [];
  for (;;) {
    const page = await get(`games/${id}/log/`, { after: entries.at(-1)?.seq ?? after });
    entries.push(...page.entries);
    if (!page.more) return entries;
  }
}
