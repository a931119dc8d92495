// How a round and a game came out.

import { get } from "../api/client.js";
import { rematch } from "../api/games.js";
import { cardFace, fan } from "../cards/faces.js";
import { points, sorted } from "../cards/names.js";
import { action, download, singleClick } from "../ui/buttons.js";
import { closeDialogs, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { count, ordinal } from "../ui/words.js";
import { avatar } from "./avatar.js";
import { isMine, seatName, wins } from "./names.js";
import { endReason, roundOutcome } from "./narrate.js";

function leftOver(game, result, seat) {
  const cards = result.hands[seat.seat];
  const won = result.winner === seat.seat;
  const worth = cards.reduce((sum, card) => sum + points(card), 0);
  return h(
    "li",
    { class: won && "won" },
    h(
      "div.spread",
      h("span.person", avatar(seat), h("b.name", seatName(seat))),
      h(
        "span.muted",
        won ? h("b.gain", `+${result.points}`) : `${worth} in hand`,
        " · score ",
        h("b", result.scores?.[seat.seat] ?? seat.score),
      ),
    ),
    cards.length > 0 && h("div.left-over", sorted(cards).map(cardFace)),
  );
}

/** `result` is a `round_end` entry or a view's `last_round`. Resolves when it is closed. */
export function showRoundResult(game, result) {
  closeDialogs("dialog:has(.round-result)");
  const title =
    result.winner === null
      ? `Round ${result.number} is a tie`
      : `${wins(game, result.winner)} round ${result.number}`;
  return dialog(title, (close) => [
    result.blocked && h("p.muted", roundOutcome(game, result)),
    h(
      "ul.round-result",
      // The winner first, since a small screen may not show them all.
      game.seats
        .toSorted((a, b) => (b.seat === result.winner) - (a.seat === result.winner))
        .map((seat) => leftOver(game, result, seat)),
    ),
    h("button.button.primary", { type: "button", onclick: singleClick(() => close()) }, "Continue"),
  ]);
}

function headline(game) {
  if (game.status === "aborted") return "Game called off";
  return game.winner === null
    ? "A tie for first place"
    : `${wins(game, game.winner)}${isMine(game, game.winner) ? "!" : ""}`;
}

const standings = (game) =>
  h(
    "ol.standings",
    game.seats
      .toSorted((a, b) => a.rank - b.rank)
      .map((seat) =>
        h(
          "li",
          { class: seat.rank === 1 && "won" },
          h("span.rank", ordinal(seat.rank)),
          h(
            "span.person",
            avatar(seat),
            h("b.name", seatName(seat)),
            seat.forfeited && h("span.tag", "forfeited"),
          ),
          h("span", count(seat.score, "pt")),
        ),
      ),
  );

async function again(game) {
  try {
    const next = await rematch(game.id);
    location.hash = `#/games/${next.id}`;
    if (game.rematch_id && next.id !== game.rematch_id)
      toast("That rematch was called off, so you have opened a new one.");
  } catch (problem) {
    if (!["game_not_waiting", "game_full"].includes(problem.code)) throw problem;
    location.hash = "#/new";
    toast("The rematch has gone ahead without you. You can set up a table of your own here.");
  }
}

export function gameOver(game, dealt) {
  const saveRecord = async () =>
    download(`eights-${game.id}.json`, await get(`games/${game.id}/record/`));
  return h(
    "section.felt.over",
    { "aria-label": "Result" },
    fan(["8C", "8D", "8S", "8H"]),
    h("h2", { tabindex: -1, "data-key": "result" }, headline(game)),
    h("p", endReason(game)),
    game.status === "finished" && standings(game),
    h(
      "div.row",
      game.you &&
        game.status === "finished" &&
        action(".primary", game.rematch_id ? "Join the rematch" : "Rematch", () => again(game), {
          "data-key": "rematch",
        }),
      dealt && h("a.button", { href: `#/games/${game.id}/replay`, "data-key": "replay" }, "Replay"),
      dealt && action("", "Save the record", saveRecord, { "data-key": "record" }),
      !dealt && h("a.button", { href: "#/" }, "Back to your games"),
    ),
  );
}
