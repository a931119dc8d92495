import { get } from "../api/client.js";
import { liveTable } from "../table/live-table.js";
import { explainRefusal } from "../table/preview.js";
import { waitingRoom } from "../table/waiting-room.js";

export async function gamePage(page) {
  const code = page.query.get("invite_code");
  const game = await get(`games/${page.id}/`, { invite_code: code }).catch(async (problem) => {
    throw await explainRefusal(problem, page.id, code);
  });
  return game.status === "waiting" ? waitingRoom(game, code, page) : liveTable(game, page);
}
