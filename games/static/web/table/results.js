// How a round and a game came out.

import { get } from "../api/client.js";
import { cardFace, fan } from "../cards/faces.js";
import { points, sorted } from "../cards/names.js";
import { lowestWins } from "../rules/options.js";
import { UNCHANGED } from "../history/ratings.js";
import { action, download, singleClick } from "../ui/buttons.js";
import { closeDialogs, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { count, ordinal, signed } from "../ui/words.js";
import { avatar } from "./avatar.js";
import { endReason, forfeitNotes } from "./ending.js";
import { before, isMine, seatLabel, wins } from "./names.js";
import { roundOutcome } from "./narrate.js";
import { canRematch } from "./rematch.js";
import { shareButton, tournamentLink } from "./sharing.js";

const FORFEITS = { resigned: "resigned", timeout: "timed out", removed: "removed" };

const person = (seat) =>
  h(
    "span.person",
    avatar(seat),
    seatLabel(seat),
    seat.forfeited && h("span.tag", FORFEITS[seat.forfeit_reason] ?? "forfeited"),
  );

function leftOver(game, result, seat) {
  const cards = result.hands[seat.seat];
  const won = result.winner === seat.seat;
  const worth = cards.reduce((sum, card) => sum + points(card), 0);
  const gain = won ? h("b.gain", `+${result.points}`) : `${worth} in hand`;
  return h(
    "li",
    { class: won && "won" },
    h(
      "div.spread",
      person(seat),
      h(
        "span.muted",
        lowestWins(game.rules) ? `+${worth}` : gain,
        " · score ",
        h("b", result.scores[seat.seat]),
      ),
    ),
    cards.length > 0 && h("div.left-over", sorted(cards).map(cardFace)),
  );
}

/** `result` is a `round_end` entry of the `log`. Resolves when it is closed. */
export function showRoundResult(now, log, result) {
  const game = before(now, log, result);
  closeDialogs("dialog:has(.round-result)");
  const title =
    result.winner === null
      ? `Round ${result.number} is a tie`
      : `${wins(game, result.winner)} round ${result.number}`;
  return dialog(title, (close) => [
    (result.blocked || lowestWins(game.rules)) && h("p.muted", roundOutcome(game, result)),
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

const ratingChange = (change) =>
  h(
    "span.rating-change",
    { class: change > 0 ? "up" : change < 0 && "down" },
    h("small", "rating "),
    signed(change),
  );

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
          person(seat),
          !game.voided && seat.rating_change != null && ratingChange(seat.rating_change),
          h("span", count(seat.score, "pt")),
        ),
      ),
  );

const VOIDED = "A moderator voided this game, so it counts for no rating or statistics.";

/** `rematch` is the element of a `rematchOffer`. */
export function gameOver(game, log, rematch) {
  const dealt = log.some((entry) => entry.round);
  const saveRecord = async () =>
    download(`eights-${game.id}.json`, await get(`games/${game.id}/record/`));
  return h(
    "section.felt.over",
    { "aria-label": "Result" },
    fan(["8C", "8D", "8S", "8H"]),
    h("h2", { tabindex: -1, "data-key": "result" }, headline(game)),
    h("p.why", [...forfeitNotes(game, log), endReason(game, log.at(-1))].join(" ")),
    game.voided && h("p.notice.warning", VOIDED),
    game.status === "finished" && standings(game),
    !game.voided && game.seats.some((seat) => seat.rating_change === 0) && h("p.hint", UNCHANGED),
    h(
      "div.row",
      tournamentLink(game, ".primary"),
      game.club && h("a.button", { href: `#/clubs/${game.club.id}`, "data-key": "club" }, "Club"),
      canRematch(game) && rematch,
      dealt && h("a.button", { href: `#/games/${game.id}/replay`, "data-key": "replay" }, "Replay"),
      dealt && game.you && shareButton(game),
      dealt && action("", "Save the record", saveRecord, { "data-key": "record" }),
      !dealt && h("a.button", { href: "#/" }, "Back to your games"),
    ),
  );
}
