// The state of each of my open games and invitations, kept current by me/stream/.

import { getAll } from "./client.js";
import { isOver } from "./games.js";
import { follow } from "./live.js";

export const isMyTurn = (game) => Boolean(game.you?.legal_moves.length);
export const openGames = () => getAll("me/games/", { status: "waiting,active" });

/** Sends "change". */
class Inbox extends EventTarget {
  #games = new Map();

  /** The ids of the games in which it is my turn. */
  get waiting() {
    return [...this.#games.values()].filter((game) => game.your_turn).map((game) => game.id);
  }

  watch(signal, onRefused) {
    signal.addEventListener("abort", () => this.#replace([]));
    follow({
      stream: () => "me/stream/",
      onEvent: ({ name, data }) => name === "message" && this.#note(data),
      catchUp: async () => {
        const games = await openGames();
        if (signal.aborted) return;
        this.#replace(games.map((game) => ({ ...game, your_turn: isMyTurn(game) })));
      },
      onRefused,
      signal,
    });
  }

  #note(game) {
    if (game.gone || isOver(game)) this.#games.delete(game.id);
    else if (game.version > (this.#games.get(game.id)?.version ?? 0))
      this.#games.set(game.id, game);
    else return;
    this.dispatchEvent(new Event("change"));
  }

  #replace(games) {
    const known = (game) => this.#games.get(game.id)?.version === game.version;
    if (games.length === this.#games.size && games.every(known)) return;
    this.#games = new Map(games.map((game) => [game.id, game]));
    this.dispatchEvent(new Event("change"));
  }
}

export const inbox = new Inbox();
