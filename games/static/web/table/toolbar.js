// Above the table: where the game stands, and everything that is not a move.

import { postOnce } from "../api/client.js";
import { inbox } from "../api/inbox.js";
import { action } from "../ui/buttons.js";
import { confirmed, dialog } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { avatar, profileLink } from "./avatar.js";
import { showRoundResult } from "./results.js";
import { showRules } from "./rules.js";
import { blockedNames, report, safetyButtons } from "./safety.js";

const showPlayers = (game, blocked) =>
  dialog("At this table", () => [
    h(
      "ul.rows",
      game.seats.map((seat) =>
        h(
          "li.spread",
          h("span.person", avatar(seat), profileLink(seat), seat.bot && h("span.tag", seat.bot)),
          safetyButtons(seat.username, blocked, game.id),
        ),
      ),
    ),
    action("", "Report this game", () => report("Report this game", { game: game.id })),
  ]);

async function resign(feed) {
  const effect =
    "You will rank below everyone who plays on, and a bot takes over your cards. This cannot be undone.";
  if (!(await confirmed("Resign this game?", effect, "Resign"))) return;
  await postOnce(`games/${feed.game.id}/resign/`);
  await feed.catchUp();
}

export function toolbar(feed, signal) {
  const heading = h("h1");
  const elsewhere = h("a.button.small.elsewhere", "Next game");
  const lastRound = action(".small", "Last round", () =>
    showRoundResult(feed.game, feed.game.last_round),
  );
  const resignation = action(".small", "Resign", () => resign(feed));

  function show() {
    const { id, round, rules, you, seats, last_round, practice } = feed.game;
    redraw(heading, round?.number ?? 0, () => [
      round ? `Round ${round.number}` : "Game over",
      " ",
      h(
        "small",
        [`first to ${rules.target_score}`, practice && "practice", !you && "watching"]
          .filter(Boolean)
          .join(" · "),
      ),
    ]);
    lastRound.hidden = !last_round;
    resignation.hidden = !round || !you || seats[you.seat].forfeited;
    const next = inbox.waiting.find((other) => other !== id);
    elsewhere.hidden = !next || (round?.turn === you?.seat && Boolean(round));
    elsewhere.href = `#/games/${next}`;
  }

  inbox.addEventListener("change", show, { signal });
  const buttons = h(
    "div.row",
    elsewhere,
    lastRound,
    action(".small", "Rules", () => showRules(feed.game)),
    action(".small", "Players", async () => showPlayers(feed.game, await blockedNames())),
    resignation,
  );
  return { element: h("div.toolbar", heading, buttons), show };
}
