// Above the table: where the game stands, and everything that is not a move.

import { get, postOnce } from "../api/client.js";
import { inbox } from "../api/inbox.js";
import { _, ngettext, pgettext } from "../languages/gettext.js";
import { lowestWins } from "../rules/options.js";
import { tournamentLine } from "../tournaments/of-game.js";
import { action } from "../ui/buttons.js";
import { confirmed, dialog } from "../ui/dialog.js";
import { h, icon, redraw, spoken } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { soon } from "../ui/words.js";
import { autoplayIsOn, switchAutoplay } from "./autoplay.js";
import { avatar } from "./avatar.js";
import { glance } from "./figures.js";
import { isMine, seatLabel } from "./names.js";
import { showRoundResult } from "./results.js";
import { awayUntil, levelTag, roundLimit, showRules } from "./rules.js";
import { blockedNames, report, safetyButtons } from "./safety.js";
import { shareTable, tournamentLink } from "./sharing.js";

const showPlayers = (game, blocked) =>
  dialog(_("At this table"), () => [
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
              awayUntil(game, seat) &&
                h("small.muted", _("Away until {time}", { time: soon(seat.away_until) })),
            ),
            seat.bot && h("span.tag", levelTag(seat.bot)),
          ),
          safetyButtons(seat.username, blocked, game.id),
        ),
      ),
    ),
    action("", _("Report this game"), () => report(_("Report this game"), { game: game.id })),
  ]);

function resigning(game) {
  const others = game.seats.filter(({ seat, forfeited }) => !forfeited && !isMine(game, seat));
  const effect =
    others.length > 1 && others.some((seat) => !seat.bot)
      ? _("A bot takes over your cards, and you rank below everyone who plays on.")
      : _("The game ends at once, and you lose it.");
  return [
    effect,
    game.rated && _("It counts for your rating."),
    game.tournament && _("If you forfeit two games running, you are dropped from the tournament."),
    _("This cannot be undone."),
  ]
    .filter(Boolean)
    .join(" ");
}

async function resign(feed) {
  if (!(await confirmed(_("Resign this game?"), resigning(feed.game), _("Resign")))) return;
  await postOnce(`games/${feed.game.id}/resign/`);
  await feed.catchUp();
}

/** The inbox's stream carries no deadlines, and this list has the nearest first. */
async function goToNextGame(here) {
  const { results } = await get("me/games/", { your_turn: true, limit: 2 });
  const next = results.find(({ id }) => id !== here);
  if (next) location.hash = `#/games/${next.id}`;
  else toast(_("No other game is waiting for you."));
}

const goal = (rules) =>
  lowestWins(rules)
    ? // Translators: The game ends when anyone has so many points.
      ngettext("ends at {count}", "ends at {count}", rules.target_score)
    : // Translators: The first player to have so many points wins.
      ngettext("first to {count}", "first to {count}", rules.target_score);

function roundHeading(round, limit) {
  if (!round) return _("Game over");
  return limit
    ? _("Round {round} of {rounds}", { round: round.number, rounds: limit })
    : _("Round {round}", { round: round.number });
}

function headingWords(game) {
  const { round, rules, you, practice, ends_at } = game;
  const limit = roundLimit(game);
  const terms = [
    round && round.number === limit ? _("the last round") : goal(rules),
    lowestWins(rules) && _("lowest wins"),
    round && ends_at && _("ends {time}", { time: soon(ends_at) }),
    practice && pgettext("kind of game", "practice"),
    !you && pgettext("you are an onlooker", "watching"),
  ];
  return [roundHeading(round, limit), terms.filter(Boolean).join(" · ")];
}

/** On a narrow screen the buttons fold away behind one. */
function menu(...buttons) {
  const items = h("div.row.menu", { id: "table-menu", popover: true }, buttons);
  // It closes first, so that a dialog gives the focus back to the opener, not to a hidden button.
  items.addEventListener("click", () => items.togglePopover(false), { capture: true });
  const opener = h(
    "button.button.small.menu-opener",
    { type: "button", popovertarget: items.id, "aria-label": _("Table menu") },
    icon("menu"),
  );
  return [opener, items];
}

/** `chat` is null for an onlooker. */
export function toolbar(feed, chat, planner, hint, signal) {
  const heading = h("h1");
  const lastResult = () => feed.entries.findLast(({ type }) => type === "round_end");
  const elsewhere = action(".small.elsewhere", _("Next game"), () => goToNextGame(feed.game.id));
  const lastRound = action(".small", _("Last result"), () =>
    showRoundResult(feed.game, feed.entries, lastResult()),
  );
  const autoplay = action(".small.switch", [icon("bolt"), _("Autoplay")], () => switchAutoplay(feed));
  const plan = action(".small", pgettext("button: open the plan", "Plan"), () => planner.edit());
  const share = action(".small", _("Share"), () => shareTable(feed.game));
  const resignation = action(".small", _("Resign"), () => resign(feed));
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
      spoken(_("Chat")),
      unread > 0 &&
        // Translators: Chat messages.
        h("span.due-count", glance(unread, ngettext("{count} unread", "{count} unread", unread))),
    ]);

  if (talk) showUnread(0);
  inbox.addEventListener("change", show, { signal });
  const buttons = h(
    "div.row",
    elsewhere,
    hint.element,
    talk,
    menu(
      autoplay,
      plan,
      lastRound,
      action(".small", _("Rules"), () => showRules(feed.game)),
      action(".small", _("Players"), async () => showPlayers(feed.game, await blockedNames())),
      share,
      tournamentLink(feed.game, ".small"),
      resignation,
    ),
  );
  return { element: h("div.toolbar", heading, buttons), show, showUnread };
}
