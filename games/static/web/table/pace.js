// How long each move stays on show before the next.

import { preference } from "../ui/preferences.js";

const BEAT_MS = { relaxed: 950, quick: 400, instant: 0 };
const LONG_QUEUE = 12;

// Watching must never use up much of a short turn clock.
const patience = (game) => (game.turn_seconds * 1000) / 6;

export function beat(game, queued) {
  if (document.hidden) return 0;
  const ms = Math.min(BEAT_MS[preference("pace")] ?? 0, patience(game) / game.seats.length);
  return queued > LONG_QUEUE ? (ms * LONG_QUEUE) / queued / 2 : ms;
}

/** How long play waits behind a round's result that nobody closes. */
export const resultHold = (game) => (document.hidden ? 0 : Math.min(patience(game), 20_000));

export const animated = () =>
  !document.hidden &&
  preference("pace") !== "instant" &&
  !matchMedia("(prefers-reduced-motion: reduce)").matches;
