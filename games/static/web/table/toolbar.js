// Above the table: where the game stands, and everything that is not a move.

import { get, postOnce } from "../api/client.js";
import { inbox } from "../api/inbox.js";
import { lowestWins } from "../rules/options.js";
import { tournamentLine } from "../tournaments/of-game.js";
import { action } from "../ui/buttons.js";
import { confirmed, dialog } from "../ui/dialog.js";
import { h, icon, redraw, spoken } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { soon } from "../ui/words.js";
import { autoplayIsOn, switchAutoplay } from "./autoplay.js";
import { avatar } from "./avatar.js";
import { isMine, seatLabel } from "./names.js";
import { showRoundResult } from "./results.js";
import { awayUntil, roundLimit, showRules } from "./rules.js";
import { blockedNames, report, safetyButtons } from "./safety.js";
import { shareTable, tournamentLink } from "./sharing.js";

const showPlayers = (game, blocked) =>
  dialog("At this table", () => [
    h(
      "ul.rows.players",
      game.seats.map((seat) =>
        h(
          "li.spread",
          h(
            "span.person",
            avatar(seat),
            h(
              "span.about",
              seatLabel(seat, true),
              awayUntil(game, seat) && h("small.muted", `Away until ${soon(seat.away_until)}`),
            ),
            seat.bot && h("span.tag", seat.bot),
          ),
          safetyButtons(seat.username, blocked, game.id),
        ),
      ),
    ),
    action("", "Report this game", () => report("Report this game", { game: game.id })),
  ]);

function resigning(game) {
  const others = game.seats.filter(({ seat, forfeited }) => !forfeited && !isMine(game, seat));
  const effect =
    others.length > 1 && others.some((seat) => !seat.bot)
      ? "A bot takes over your cards, and you rank below everyone who plays on."
      : "The game ends at once, and you lose it.";
  return [
    effect,
    game.rated && "It counts for your rating.",
    game.tournament && "If you forfeit two games running, you are dropped from the tournament.",
    "This cannot be undone.",
  ]
    .filter(Boolean)
    .join(" ");
}

async function resign(feed) {
  if (!(await confirmed("Resign this game?", resigning(feed.game), "Resign"))) return;
  await postOnce(`games/${feed.game.id}/resign/`);
  await feed.catchUp();
}

/** The inbox's stream carries no deadlines, and this list has the nearest first. */
async function goToNextGame(here) {
  const { results } = await get("me/games/", { your_turn: true, limit: 2 });
  const next = results.find(({ id }) => id !== here);
  if (next) location.hash = `#/games/${next.id}`;
  else toast("No other game is waiting for you.");
}

function headingWords(game) {
  const { round, rules, you, practice, ends_at } = game;
  const limit = roundLimit(game);
  const last = round && round.number === limit;
  const terms = [
    last && "the last round",
    !last && (lowestWins(rules) ? `ends at ${rules.target_score}` : `first to ${rules.target_score}`),
    lowestWins(rules) && "lowest wins",
    round && ends_at && `ends ${soon(ends_at)}`,
    practice && "practice",
    !you && "watching",
  ];
  return [
    round ? `Round ${round.number}${limit ? ` of ${limit}` : ""}` : "Game over",
    terms.filter(Boolean).join(" · "),
  ];
}

/** On a narrow screen the buttons fold away behind one. */
function menu(...buttons) {
  const items = h("div.row.menu", { id: "table-menu", popover: true }, buttons);
  // It closes first, so that a dialog gives the focus back to the opener, not to a hidden button.
  items.addEventListener("click", () => items.togglePopover(false), { capture: true });
  const opener = h(
    "button.button.small.menu-opener",
    { type: "button", popovertarget: items.id, "aria-label": "Table menu" },
    icon("menu"),
  );
  return [opener, items];
}

/** `chat` is null for an onlooker. */
export function toolbar(feed, chat, planner, signal) {
  const heading = h("h1");
  const lastResult = () => feed.entries.findLast(({ type }) => type === "round_end");
  const elsewhere = action(".small.elsewhere", "Next game", () => goToNextGame(feed.game.id));
  const lastRound = action(".small", "Last result", () =>
    showRoundResult(feed.game, feed.entries, lastResult()),
  );
  const autoplay = action(".small.switch", [icon("bolt"), "Autoplay"], () => switchAutoplay(feed));
  const plan = action(".small", "Plan", () => planner.edit());
  const share = action(".small", "Share", () => shareTable(feed.game));
  const resignation = action(".small", "Resign", () => resign(feed));
  const talk = chat && action(".small.to-chat", "", chat.reveal);

  const ofTournament = tournamentLine(feed.game);

  function show() {
    const { id, round, you, seats } = feed.game;
    const [title, terms] = headingWords(feed.game);
    redraw(heading, [title, terms], () => [title, " ", h("small", terms), ofTournament]);
    lastRound.hidden = !lastResult();
    share.hidden = !round;
    plan.hidden = autoplay.hidden = resignation.hidden = !round || !you || seats[you.seat].forfeited;
    autoplay.ariaPressed = String(autoplayIsOn(feed.game));
    elsewhere.hidden =
      inbox.waiting.every((other) => other === id) || (round?.turn === you?.seat && Boolean(round));
  }

  const showUnread = (unread) =>
    redraw(talk, unread, () => [
      icon("chat"),
      spoken("Chat"),
      unread > 0 && h("span.due-count", unread, spoken(" unread")),
    ]);

  if (talk) showUnread(0);
  inbox.addEventListener("change", show, { signal });
  const buttons = h(
    "div.row",
    elsewhere,
    talk,
    menu(
      autoplay,
      plan,
      lastRound,
      action(".small", "Rules", () => showRules(feed.game)),
      action(".small", "Players", async () => showPlayers(feed.game, await blockedNames())),
      share,
      tournamentLink(feed.game, ".small"),
      resignation,
    ),
  );
  return { element: h("div.toolbar", heading, buttons), show, showUnread };
}
