"""One game as this player has been shown it, kept up to date."""

import heapq
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from games.engine.clocks import SLOW_TURN
from games.engine.log import by_hand
from games.terminal import absence, felt, narration
from games.terminal.api import Api, Json
from games.terminal.screen import Screen
from games.terminal.trouble import Trouble
from games.terminal.words import is_mine

# On opening a game: what is new since the last look, but at least and at most so many entries.
_LEAST_RECAP, _MOST_RECAP = 4, 30
_GONE_BACK = "The server has lost the latest changes to this game. This is how it stands now."


class Watch:
    def __init__(self, api: Api, screen: Screen, game: Json, invite_code: str = "") -> None:
        self._api, self._screen, self.invite_code = api, screen, invite_code
        self.path = f"games/{game['id']}/"
        self._begin(game)()

    def _begin(self, game: Json) -> Callable[[], None]:
        """Finds where the recap begins, and gives the work of showing the table from there."""
        version = game["version"]
        seen = self._api.get(f"{self.path}seen/") if game["you"] else {"seq": version, "chat": 0}
        least = _MOST_RECAP if _may_have_moves_made(game) else _LEAST_RECAP
        start = max(min(seen["seq"], version - least), version - _MOST_RECAP, 0)
        # Moves made for the player may have begun before the recap does.
        earlier = self.log(0, start) if _may_have_moves_made(game) else []
        # These belong to the follower's thread, and those of `_show_from` to the main one.
        self._fetched, self._fetched_chat = start, max(seen["chat"] - 2, 0)
        self._last: Json | None = None  # The entry at `_fetched`.
        self._gone_back = False
        return partial(self._show_from, game, start, earlier)

    def _show_from(self, game: Json, start: int, earlier: Sequence[Json]) -> None:
        self.game, self._told = game, start
        self._made_for_me: list[Json] = []
        for entry in earlier:
            self._note(entry)

    def stream(self) -> tuple[str, dict[str, Any]]:
        return f"{self.path}stream/", {"after": self._fetched, "invite_code": self.invite_code}

    def reset(self) -> None:
        self._gone_back = True

    def fetch(self) -> Callable[[], None]:
        game = self._api.get(self.path, invite_code=self.invite_code)
        if self._gone_back or game["version"] < self._fetched:
            return self._start_afresh(game)
        # The last entry is read again: after a failover, another may have taken its `seq`.
        last = self._last if game["version"] > self._fetched else None
        entries = self.log(self._fetched - bool(last), game["version"])
        if last and entries.pop(0)["at"] != last["at"]:
            return self._start_afresh(game)
        return self._with_chat(game, entries)

    def _start_afresh(self, game: Json) -> Callable[[], None]:
        try:
            show_table = self._begin(game)
            show_recap = self._with_chat(game, self.log(self._fetched, game["version"]))
        except Trouble:
            self.reset()
            raise

        def show() -> None:
            self._screen.say(_GONE_BACK, "yellow")
            show_table()
            show_recap()

        return show

    def _with_chat(self, game: Json, entries: Sequence[Json]) -> Callable[[], None]:
        chat: list[Json] = []
        if game["you"]:
            chat = list(self._api.pages(f"{self.path}chat/", after=self._fetched_chat))
        # Only now, with every answer in: a failure above must lose nothing.
        self._fetched, self._last = game["version"], entries[-1] if entries else self._last
        self._fetched_chat = chat[-1]["number"] if chat else self._fetched_chat
        if game["you"] and (entries or chat):
            with suppress(Trouble):
                self._api.post(f"{self.path}seen/", seq=self._fetched, chat=self._fetched_chat)
        return partial(self.show, game, entries, chat)

    def log(self, after: int, last: int) -> list[Json]:
        entries: list[Json] = []
        more = after < last
        while more:
            query = {"after": after + len(entries), "invite_code": self.invite_code}
            page = self._api.get(f"{self.path}log/", **query)
            entries, more = entries + page["entries"], page["more"]
        return [entry for entry in entries if entry["seq"] <= last]

    def show(self, game: Json, entries: Sequence[Json] = (), chat: Sequence[Json] = ()) -> None:
        """Shows what is new. A move's reply and the follower bring the same, in either order."""
        if game["version"] >= self.game["version"]:
            self.game = game
        fresh = []
        for entry in entries:
            if entry["seq"] == self._told + 1:
                self._told += 1
                fresh.append(entry)
                self._note(entry)
        self.tell(heapq.merge(fresh, chat, key=lambda item: datetime.fromisoformat(item["at"])))

    def tell(self, happenings: Iterable[Json]) -> None:
        items = list(happenings)
        forfeits = [item for item in items if item.get("type") == "forfeit"]
        for item in items:
            if "seq" not in item:
                self._screen.say(narration.message(self.game, item))
            elif text := narration.sentence(narration.before(self.game, forfeits, item), item):
                self._screen.say(text)

    def panel(self, width: int) -> RenderableType:
        return felt.panel(self.game, width, absence.notices(self.game, self._made_for_me))

    def summary(self) -> Text:
        over = self.game["status"] in ("finished", "aborted")
        if over and self._told < self.game["version"]:
            return Text()  # The entries that end the game are on their way, and come first.
        notices = absence.notices(self.game, self._made_for_me)
        return felt.summary(self.game, notices, end_told=over)

    def _note(self, entry: Json) -> None:
        if "by" in entry and is_mine(self.game, entry["seat"]):
            self._made_for_me = [] if by_hand(entry) else [*self._made_for_me, entry]


def _may_have_moves_made(game: Json) -> bool:
    """Whether the server may have moved for the player, which is pointed out until they move."""
    if not (game["you"] and game["round"]):
        return False
    you, seat = game["you"], game["seats"][game["you"]["seat"]]
    # A plan that has ended with an earlier round leaves no trace in the view.
    planned = you["plan"] or (game["last_round"] and game["turn_seconds"] >= SLOW_TURN)
    return bool(seat["timeouts"] or game["ends_at"] or you["autoplay"] == "forced" or planned)
