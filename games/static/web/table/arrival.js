// What to load on sitting down at a table, and where in the log to start showing it.

import { get } from "../api/client.js";
import { readLog } from "../api/games.js";
import { advance } from "./advance.js";
import { before, isOwnMove } from "./names.js";

const REPLAYED = 8;

/** If only a few moves were missed, goes back to before them, so that they can be shown in turn. */
function rewind(game, entries, seen) {
  const deal = entries.findLast((entry) => entry.type === "deal");
  if (!game.round || !game.you || !deal) return game;
  const from = Math.max(seen, deal.seq);
  if (from >= game.version || game.version - from > REPLAYED) return game;
  const shown = entries.filter(({ seq }) => seq >= deal.seq && seq <= from);
  // The log counts from 1, so an entry's `seq` is the index of the next.
  const step = (table, entry) => advance(table, entry, entries[entry.seq]);
  return shown.reduce(step, before(game, entries, deal));
}

export async function arrive(view) {
  const [log, marker] = await Promise.all([
    readLog(view.id),
    view.you ? get(`games/${view.id}/seen/`) : { seq: view.version, chat: 0 },
  ]);
  // Whoever made a move, in any client, had seen the table up to it.
  const ownMove = log.findLast((entry) => isOwnMove(view, entry));
  const seen = { ...marker, seq: Math.max(marker.seq, ownMove?.seq ?? 0) };
  const game = rewind(view, log, seen.seq);
  return {
    game,
    seen,
    entries: log.filter(({ seq }) => seq <= game.version),
    coming: log.filter(({ seq }) => seq > game.version),
  };
}
