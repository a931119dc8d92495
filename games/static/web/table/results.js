// How a round and a game came out.

import { get } from "../api/client.js";
import { cardFace, fan } from "../cards/faces.js";
import { points, sorted } from "../cards/names.js";
import { _, ngettext, pgettext, rich } from "../languages/gettext.js";
import { lowestWins } from "../rules/options.js";
import { UNCHANGED } from "../history/ratings.js";
import { action, download, singleClick } from "../ui/buttons.js";
import { closeDialogs, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { ordinal, signed } from "../ui/words.js";
import { avatar } from "./avatar.js";
import { endReason, forfeitNotes } from "./ending.js";
import { shortScore } from "./figures.js";
import { before, isYou, seatLabel, who } from "./names.js";
import { roundOutcome } from "./narrate.js";
import { canRematch } from "./rematch.js";
import { shareButton, tournamentLink } from "./sharing.js";

const FORFEITS = {
  resigned: pgettext("a seat’s state", "resigned"),
  timeout: pgettext("a seat’s state", "timed out"),
  removed: pgettext("a seat’s state", "removed"),
};

const person = (seat) =>
  h(
    "span.person",
    avatar(seat),
    seatLabel(seat),
    seat.forfeited && h("span.tag", FORFEITS[seat.forfeit_reason] ?? pgettext("a seat’s state", "forfeited")),
  );

function leftOver(game, result, seat) {
  const cards = result.hands[seat.seat];
  const won = result.winner === seat.seat;
  const worth = cards.reduce((sum, card) => sum + points(card), 0);
  const gain = won
    ? h("b.gain", h("bdi", `+${result.points}`))
    : // Translators: The points that the cards left in a hand are worth.
      ngettext("{count} in hand", "{count} in hand", worth);
  return h(
    "li",
    { class: won && "won" },
    h(
      "div.spread",
      person(seat),
      h(
        "span.muted",
        lowestWins(game.rules) ? h("bdi", `+${worth}`) : gain,
        " · ",
        rich(_("score {score}"), { score: h("b", result.scores[seat.seat]) }),
      ),
    ),
    cards.length > 0 && h("div.left-over", sorted(cards).map(cardFace)),
  );
}

function roundTitle(game, { winner, number: round }) {
  if (winner === null) return _("Round {round} is a tie", { round });
  return isYou(game, winner)
    ? _("You win round {round}", { round })
    : _("{name} wins round {round}", { name: who(game, winner), round });
}

/** `result` is a `round_end` entry of the `log`. Resolves when it is closed. */
export function showRoundResult(now, log, result) {
  const game = before(now, log, result);
  closeDialogs("dialog:has(.round-result)");
  return dialog(roundTitle(game, result), (close) => [
    (result.blocked || lowestWins(game.rules)) && h("p.muted", roundOutcome(game, result)),
    h(
      "ul.round-result",
      // The winner first, since a small screen may not show them all.
      game.seats
        .toSorted((a, b) => (b.seat === result.winner) - (a.seat === result.winner))
        .map((seat) => leftOver(game, result, seat)),
    ),
    h("button.button.primary", { type: "button", onclick: singleClick(() => close()) }, _("Continue")),
  ]);
}

function headline(game) {
  if (game.status === "aborted") return _("Game called off");
  if (game.winner === null) return _("A tie for first place");
  return isYou(game, game.winner) ? _("You win!") : _("{name} wins", { name: who(game, game.winner) });
}

const ratingChange = (change) =>
  h(
    "span.rating-change",
    { class: change > 0 ? "up" : change < 0 && "down" },
    rich(_("<small>rating</small> {change}"), {
      small: (words) => h("small", words),
      change: signed(change),
    }),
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
          h("span", shortScore(seat.score)),
        ),
      ),
  );

const VOIDED = _("A moderator voided this game, so it counts for no rating or statistics.");

/** `rematch` is the element of a `rematchOffer`. */
export function gameOver(game, log, rematch) {
  const dealt = log.some((entry) => entry.round);
  const saveRecord = async () =>
    download(`eights-${game.id}.json`, await get(`games/${game.id}/record/`));
  return h(
    "section.felt.over",
    { "aria-label": _("Result") },
    fan(["8C", "8D", "8S", "8H"]),
    h("h2", { tabindex: -1, "data-key": "result" }, headline(game)),
    h("p.why", [...forfeitNotes(game, log), endReason(game, log.at(-1))].join(" ")),
    game.voided && h("p.notice.warning", VOIDED),
    game.status === "finished" && standings(game),
    !game.voided && game.seats.some((seat) => seat.rating_change === 0) && h("p.hint", UNCHANGED),
    h(
      "div.row",
      tournamentLink(game, ".primary"),
      game.club && h("a.button", { href: `#/clubs/${game.club.id}`, "data-key": "club" }, _("Club")),
      canRematch(game) && rematch,
      dealt && game.you && h("a.button", { href: `#/games/${game.id}/review`, "data-key": "review" }, _("Review my play")),
      dealt && h("a.button", { href: `#/games/${game.id}/replay`, "data-key": "replay" }, pgettext("button: watch a finished game again", "Replay")),
      dealt && game.you && shareButton(game),
      dealt && action("", _("Save the record"), saveRecord, { "data-key": "record" }),
      !dealt && h("a.button", { href: "#/" }, _("Back to your games")),
    ),
  );
}
