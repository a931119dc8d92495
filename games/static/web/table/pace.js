// How long each move stays on show before the next.

import { serverNow } from "../api/client.js";
import { preference } from "../ui/preferences.js";

const BEAT_MS = { relaxed: 950, quick: 400, instant: 0 };
const LONG_QUEUE = 12;
const AMPLE_MS = 60_000;

/**
 * How much longer the table may stay behind the server, whose newest entry started a turn's clock.
 * Watching may use the first sixth of that clock, and of a long one all but the last minute.
 */
function slack(game, newest) {
  const clock = game.turn_seconds * 1000;
  const allowed = Math.max(clock / 6, clock - AMPLE_MS);
  return Math.min(allowed, Date.parse(newest.at) + allowed - serverNow());
}

/** The pause before the first entry of `queue`. */
export function beat(game, queue) {
  if (document.hidden) return 0;
  const queued = queue.length;
  const usual = BEAT_MS[preference("pace")] ?? 0;
  const ms = queued > LONG_QUEUE ? (usual * LONG_QUEUE) / queued / 2 : usual;
  return Math.min(ms, slack(game, queue.at(-1)) / queued);
}

/** How long play waits behind a round's `result` that nobody closes. */
export const resultHold = (game, result) =>
  document.hidden ? 0 : Math.min(slack(game, result) / 2, 20_000);

export const animated = () =>
  !document.hidden &&
  preference("pace") !== "instant" &&
  !matchMedia("(prefers-reduced-motion: reduce)").matches;
