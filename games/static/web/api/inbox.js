// The state of each of my open games and invitations, kept current by me/stream/.

import { getAll } from "./client.js";
import { isOver } from "./games.js";
import { follow } from "./live.js";

/** Whether a game waits for me, which it does not while autoplay takes my turn. */
export const isMyTurn = ({ you }) => Boolean(you?.your_turn);
export const openGames = () => getAll("me/games/", { status: "waiting,active" });

const same = (one, other) => one?.version === other.version && one.your_turn === other.your_turn;

/** Sends "change". */
class Inbox extends EventTarget {
  #games = new Map();

  /** The ids of the games in which it is my turn. */
  get waiting() {
    return [...this.#games.values()].filter((game) => game.your_turn).map((game) => game.id);
  }

  /** Whether these views are of just the games that the inbox has, each in the same state. */
  agreesWith(games) {
    const known = (game) => same(this.#games.get(game.id), { ...game, your_turn: isMyTurn(game) });
    return games.length === this.#games.size && games.every(known);
  }

  watch(signal, onRefused) {
    signal.addEventListener("abort", () => this.#replace([]));
    follow({
      stream: () => "me/stream/",
      onEvent: ({ name, data }) => name === "message" && this.#note(data),
      catchUp: async () => {
        const games = await openGames();
        if (signal.aborted) return;
        this.#replace(games);
      },
      onRefused,
      signal,
    });
  }

  #note(game) {
    if (!game.gone && same(this.#games.get(game.id), game)) return;
    if (game.gone || isOver(game)) this.#games.delete(game.id);
    // Switching autoplay changes whose turn it is, and leaves the version as it was.
    else if (game.version >= (this.#games.get(game.id)?.version ?? 0))
      this.#games.set(game.id, game);
    else return;
    this.dispatchEvent(new Event("change"));
  }

  #replace(games) {
    if (this.agreesWith(games)) return;
    this.#games = new Map(games.map((game) => [game.id, { ...game, your_turn: isMyTurn(game) }]));
    this.dispatchEvent(new Event("change"));
  }
}

export const inbox = new Inbox();
