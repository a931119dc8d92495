// A table before the deal: who is here, and how to fill the other seats.

import { get, postOnce, request, withQuery } from "../api/client.js";
import { join, start } from "../api/games.js";
import { follow } from "../api/live.js";
import { session } from "../api/session.js";
import { action, copyable } from "../ui/buttons.js";
import { countdown } from "../ui/countdown.js";
import { confirmed } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { USERNAME, field, form, select, submit } from "../ui/forms.js";
import { avatar, profileLink } from "./avatar.js";
import { chat } from "./chat.js";
import { seatName } from "./names.js";
import { LEVELS, summary, tableRules } from "./rules.js";

const isHost = (game) => game.host === session.username;
const hasOpenSeat = (game) => game.seats.some((seat) => seat.state === "open");

function seatRow(game, seat, show) {
  const remove = async () => show(await request("DELETE", `games/${game.id}/seats/${seat.seat}/`));
  const tag = seat.state === "invited" ? "invited" : seat.seat === 0 ? "host" : seat.bot;
  return h(
    "li.spread",
    { class: seat.state === "open" && "muted" },
    h("span.person", avatar(seat), profileLink(seat), tag && h("span.tag", tag)),
    isHost(game) &&
      seat.seat > 0 &&
      seat.state !== "open" &&
      action(".small", "Remove", remove, { "aria-label": `Remove ${seatName(seat)}` }),
  );
}

async function leave(game) {
  if (
    isHost(game) &&
    !(await confirmed(
      "Close this table?",
      "It closes for everyone who has joined.",
      "Close the table",
    ))
  )
    return;
  await postOnce(`games/${game.id}/leave/`);
  location.hash = "#/";
}

function choices(game, code, show) {
  const exit = isHost(game)
    ? "Close the table"
    : game.you
      ? "Leave the table"
      : game.invited && "Decline";
  const room = game.invited || hasOpenSeat(game);
  return [
    !game.you &&
      room &&
      action(".primary", "Take a seat", async () => show(await join(game.id, code))),
    !game.you && !room && h("p.muted", "Every seat is taken or held for someone."),
    exit && action("", exit, () => leave(game), { "data-key": "exit" }),
  ];
}

function filling(game, show) {
  const link = `${location.origin}/#${withQuery(`/games/${game.id}`, { invite_code: game.invite_code })}`;
  const invite = async ({ username }, element) => {
    show(await postOnce(`games/${game.id}/invitations/`, { username: username.trim() }));
    element.reset();
  };
  return h(
    "section.panel.stack",
    h("h2", "Fill the table"),
    h(
      "div.field",
      h("b", "Share this link"),
      copyable("Link to this table", link),
      h("p.hint", "Anyone who has it can take an open seat, even if they have to sign up first."),
    ),
    isHost(game) &&
      form(
        invite,
        h("div.inline", field("Invite by username", "username", USERNAME), submit("Invite", "")),
      ),
    isHost(game) &&
      !game.rated &&
      form(
        async ({ level }) => show(await start(game.id, level)),
        h(
          "div.inline",
          select("Bots for empty seats", "level", LEVELS, "medium"),
          submit("Start now"),
        ),
      ),
  );
}

/** Calls `reload` when the game starts or the viewer's place at it changes. */
export function waitingRoom(first, code, { signal, reload, fail }) {
  const seats = h("ul.rows");
  const buttons = h("div.row");
  const talk = first.you && chat(first.id, { signal });
  let version = 0;

  function show(game) {
    if (signal.aborted || game.version < version) return;
    if (game.status !== "waiting" || game.you?.seat !== first.you?.seat) return reload();
    version = game.version;
    redraw(seats, game.seats, () => game.seats.map((seat) => seatRow(game, seat, show)));
    redraw(buttons, [game.invited, hasOpenSeat(game)], () => choices(game, code, show));
  }

  const refresh = async () => show(await get(`games/${first.id}/`, { invite_code: code }));
  show(first);
  follow({
    stream: () => withQuery(`games/${first.id}/stream/`, { after: version, invite_code: code }),
    // Losing the seat ends the stream too, and the reconnection reports that.
    onEvent: ({ name, data }) => (name === "chat" ? talk?.hear(data) : refresh().catch(() => {})),
    catchUp: async () => {
      await refresh();
      if (!signal.aborted) await talk?.catchUp();
    },
    onRefused: fail,
    signal,
  });

  return h(
    "div.page",
    h(
      "div.page-head",
      h("h1", isHost(first) ? "Your table" : `${first.host ?? "Someone"}’s table`),
      h("p.muted", `${first.visibility === "private" ? "Private" : "Public"} · ${summary(first)}`),
    ),
    h(
      "div.columns",
      h(
        "div.stack",
        h(
          "section.panel.stack",
          h(
            "div.spread",
            h("h2", "Waiting for players"),
            first.expires_at && countdown(first.expires_at),
          ),
          h("p.muted", "The cards are dealt as soon as the last seat is taken."),
          seats,
          buttons,
        ),
        first.you && filling(first, show),
      ),
      h(
        "div.stack",
        talk?.element,
        h("section.panel.stack", h("h2", "The rules of this table"), tableRules(first)),
      ),
    ),
  );
}
