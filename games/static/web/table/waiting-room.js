// A table before the deal: who is here, and how to fill the other seats.

import { Problem, get, postOnce, request, withQuery } from "../api/client.js";
import { hasOpenSeat, join, readLog, start } from "../api/games.js";
import { follow } from "../api/live.js";
import { session } from "../api/session.js";
import { callButton } from "../clubs/tables.js";
import { clubLink } from "../clubs/words.js";
import { _, pgettext } from "../languages/gettext.js";
import { action, copyable } from "../ui/buttons.js";
import { countdown } from "../ui/countdown.js";
import { confirmed } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { USERNAME, field, form, select, submit } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { isolated } from "../ui/player.js";
import { day, list } from "../ui/words.js";
import { avatar, profileLink } from "./avatar.js";
import { chat } from "./chat.js";
import { seenMarker } from "./seen.js";
import { unreadMessages } from "./unread.js";
import { inviteEach } from "./invitees.js";
import { seatName } from "./names.js";
import { leftOutNotice } from "./rematch.js";
import { LEVELS, levelTag, summary, tableRules } from "./rules.js";
import { tableLink } from "./sharing.js";

const REMOVED = _("The host removed you from this table. You can come back only if they invite you.");
const STARTED = _("This private table has started or closed without you.");
const VISIBILITIES = {
  private: pgettext("kind of table", "Private"),
  public: pgettext("kind of table", "Public"),
};
const SEAT_LOST = ["not_seated", "not_found"];

const hosts = (game, seat) => Boolean(game.host) && seat.username === game.host;
const isHost = (game) => Boolean(game.you) && hosts(game, game.seats[game.you.seat]);

const tableOf = (name) => (name ? _("{name}’s table", { name }) : _("Someone’s table"));

/** Whether the table would close if the viewer left it. */
function closesWithout(game) {
  const company = game.seats.filter((seat) => seat.state === "taken" && !seat.bot).length > 1;
  const held = game.seats.some((seat) => seat.state === "invited");
  return isHost(game) && (game.visibility === "private" || held || !company);
}

/** The table that quick match has just moved a player to, if it has. */
async function movedTo(game, username) {
  const log = await readLog(game.id, game.version);
  return log.findLast((entry) => entry.username === username)?.moved_to;
}

/** The request says who is meant, so that it cannot eject whoever has taken the seat since. */
async function remove(game, { seat, username, bot }, show) {
  const effect = _("They lose their seat, and cannot come back unless you invite them.");
  const question = _("Remove {name}?", { name: username });
  if (username && !(await confirmed(question, effect, pgettext("button: take a player from a table", "Remove")))) return;
  const occupant = bot ? { bot: true } : { username };
  show(await request("DELETE", withQuery(`games/${game.id}/seats/${seat}/`, occupant)));
}

async function startNow(game, level, show) {
  const held = game.seats.filter((seat) => seat.state === "invited").map(seatName);
  const effect = _("Bots take the seats that are held, and those invitations are withdrawn.");
  const question = _("Start without {names}?", { names: list(held) });
  if (held.length && !(await confirmed(question, effect, pgettext("button: start a game", "Start")))) return;
  show(await start(game.id, level));
}

function seatTag(game, seat) {
  if (seat.state === "invited") return pgettext("a seat’s state", "invited");
  return hosts(game, seat) ? pgettext("a seat’s state", "host") : levelTag(seat.bot);
}

function seatRow(game, seat, show) {
  const tag = seatTag(game, seat);
  return h(
    "li.spread",
    { class: seat.state === "open" && "muted" },
    h(
      "div.stack",
      h("span.person", avatar(seat), profileLink(seat), tag && h("span.tag", tag)),
      seat.away_until && h("p.hint", _("Away until {day}.", { day: day(seat.away_until) })),
    ),
    isHost(game) &&
      !hosts(game, seat) &&
      seat.state !== "open" &&
      action(".small", pgettext("button: take a player from a table", "Remove"), () => remove(game, seat, show), {
        "aria-label": _("Remove {name}", { name: seatName(seat) }),
      }),
  );
}

async function leave(game) {
  if (
    closesWithout(game) &&
    !(await confirmed(
      _("Close this table?"),
      _("It closes for everyone who has joined."),
      _("Close the table"),
    ))
  )
    return;
  await postOnce(`games/${game.id}/leave/`);
  location.hash = "#/";
}

function choices(game, code, show) {
  const exit = closesWithout(game)
    ? _("Close the table")
    : game.you
      ? _("Leave the table")
      : game.invited && _("Decline");
  const room = game.invited || hasOpenSeat(game);
  return [
    !game.you &&
      room &&
      action(".primary", _("Take a seat"), async () => show(await join(game.id, code))),
    !game.you && !room && h("p.muted", _("Every seat is taken or held for someone.")),
    exit && action("", exit, () => leave(game), { "data-key": "exit" }),
  ];
}

/** `latest()` gives the table as it is by then. */
function filling(latest, show) {
  const game = latest();
  const invite = (values, element) =>
    inviteEach(values, element, async (username) =>
      show(await postOnce(`games/${game.id}/invitations/`, { username })),
    );
  return h(
    "section.panel.stack",
    h("h2", _("Fill the table")),
    game.club && h("div.row", callButton(game)),
    h(
      "div.field",
      h("b", _("Share this link")),
      copyable(_("Link to this table"), tableLink(game)),
      h(
        "p.hint",
        game.club
          ? _("It opens only for members of the club. They also find this table on their first page.")
          : _("Anyone who has it can take an open seat, even with no account yet."),
      ),
    ),
    isHost(game) &&
      form(
        invite,
        h("div.inline", field(_("Invite by username"), "username", USERNAME), submit(_("Invite"), "")),
      ),
    isHost(game) &&
      !game.rated &&
      form(
        ({ level }) => startNow(latest(), level, show),
        h(
          "div.inline",
          select(_("Bots for empty seats"), "level", LEVELS, "medium"),
          submit(_("Start now")),
        ),
      ),
  );
}

/** The chat, which tells the server what has been read, so that no notice of that is sent. */
function markedChat(gameId, signal) {
  const mark = seenMarker(gameId, { seq: 0, chat: 0 }, signal);
  const talk = chat(gameId, {
    signal,
    onMessage: (message) => unread.add(message, message.username === session.username),
    onWithdrawn: (message) => unread.remove(message),
  });
  const unread = unreadMessages(talk.element, 0, signal, (number, newest) => {
    if (!number) mark({ chat: newest });
  });
  return talk;
}

/** Calls `reload` when the game starts or the viewer's place at it changes. */
export async function waitingRoom(first, code, { query, signal, reload, fail }) {
  const leftOut = await leftOutNotice(first, query.get("after"));
  if (signal.aborted) return null;
  const [heading, seats, buttons] = [h("h1"), h("ul.rows"), h("div.row")];
  const talk = first.you && markedChat(first.id, signal);
  // Quick match may change the table's size and clock.
  const place = (game) =>
    [game.you?.seat, game.invited, isHost(game), game.seats.length, game.turn_seconds].join();
  let latest = first;
  let unseated = false;

  function show(game) {
    if (signal.aborted || unseated || game.version < latest.version) return;
    if (first.you && !game.you && game.visibility === "public") return followMove();
    if (game.status !== "waiting" || place(game) !== place(first)) return reload();
    latest = game;
    const shown = game.seats.find((seat) => hosts(game, seat))?.display_name;
    const host = shown && game.visibility === "private" ? isolated(shown) : game.host;
    heading.textContent = isHost(game) ? _("Your table") : tableOf(host);
    leftOut.show(game);
    redraw(seats, [game.seats, game.host], () => game.seats.map((seat) => seatRow(game, seat, show)));
    redraw(buttons, [hasOpenSeat(game), closesWithout(game)], () =>
      game.removed ? h("p.notice.warning", REMOVED) : choices(game, code, show),
    );
  }

  async function followMove() {
    unseated = true;
    const other = await movedTo(first, first.seats[first.you.seat].username).catch(() => null);
    if (signal.aborted) return;
    if (!other) return reload();
    location.replace(`#/games/${other}`);
    toast(_("Quick match has moved you to a table where others are waiting."));
  }

  function refused(problem) {
    const onlooker = problem.code === "not_found" && !problem.body.removed;
    fail(onlooker ? new Problem(404, { ...problem.body, detail: STARTED }) : problem);
  }

  async function refresh() {
    const known = latest.version;
    const game = await get(`games/${first.id}/`, { invite_code: code });
    // The server has gone back, as after a restore.
    if (game.version < known && !signal.aborted) reload();
    else show(game);
  }
  async function catchUp() {
    await Promise.all([refresh(), leftOut.refresh()]);
    if (signal.aborted || unseated) return;
    leftOut.show(latest);
    await talk?.catchUp().catch((problem) => {
      if (!SEAT_LOST.includes(problem.code)) throw problem;
      // The seat went between the two requests, and only the table itself says how.
      return refresh();
    });
  }

  show(first);
  follow({
    stream: () =>
      withQuery(`games/${first.id}/stream/`, { after: latest.version, invite_code: code }),
    // Losing the seat ends the stream too, and the reconnection reports that.
    onEvent({ name, data }) {
      if (name === "reset") reload();
      else if (name === "chat") talk?.hear(data);
      else catchUp().catch(() => {});
    },
    catchUp,
    onRefused: refused,
    signal,
  });

  return h(
    "div.page",
    h(
      "div.page-head",
      heading,
      h(
        "p.muted",
        first.club ? clubLink(first.club) : VISIBILITIES[first.visibility],
        ` · ${summary(first)}`,
      ),
    ),
    h(
      "div.columns",
      h(
        "div.stack",
        h(
          "section.panel.stack",
          h(
            "div.spread",
            h("h2", _("Waiting for players")),
            first.expires_at && countdown(first.expires_at),
          ),
          h("p.muted", _("The cards are dealt as soon as the last seat is taken.")),
          leftOut.element,
          seats,
          buttons,
        ),
        first.you && filling(() => latest, show),
      ),
      h(
        "div.stack",
        talk?.element,
        h("section.panel.stack", h("h2", _("The rules of this table")), tableRules(first)),
      ),
    ),
  );
}
