import { post } from "../api/client.js";
import { session } from "../api/session.js";

/** Gives `mark({seq, chat})`, which tells the server, at most once a second, how far I have read. */
export function seenMarker(gameId, seen, signal) {
  const { token } = session;
  let timer = null;
  const save = () => {
    clearTimeout(timer);
    timer = null;
    // A lost marker only means that a move is pointed out twice.
    post(`games/${gameId}/seen/`, { seq: seen.seq, chat: seen.chat }).catch(() => {});
  };
  signal.addEventListener("abort", () => (timer && session.token === token ? save() : clearTimeout(timer)));
  return ({ seq = 0, chat = 0 }) => {
    if (document.hidden || signal.aborted || (seq <= seen.seq && chat <= seen.chat)) return;
    Object.assign(seen, { seq: Math.max(seq, seen.seq), chat: Math.max(chat, seen.chat) });
    timer ??= setTimeout(save, 1000);
  };
}

/**
 * Where "Since you last looked" starts. The server's marker moves on as soon as the table shows,
 * so the tab keeps this over a reload, until the player leaves the table.
 */
export function lastLook(gameId, signal) {
  const key = `eights.looked.${gameId}`;
  signal.addEventListener("abort", () => sessionStorage.removeItem(key));
  return {
    get: () => JSON.parse(sessionStorage.getItem(key)),
    set: (seq) => sessionStorage.setItem(key, seq),
  };
}
