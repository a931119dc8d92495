"""The player's open games and invitations, kept up to date."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.text import Text

from games.terminal.api import Api, Json
from games.terminal.listing import Listing, by_urgency

_MOST_PINNED = 10
_EMPTY = 'You have no games. Type "bots" to play right now.'
_HINTS = ("bots", "match", "new", "lobby", "history", "help", "quit")


class Inbox:
    def __init__(self, api: Api, listing: Listing, username: str) -> None:
        self._api, self._listing, self._username = api, listing, username
        self.games = self._open_games()

    def stream(self) -> tuple[str, dict[str, Any]]:
        return "me/stream/", {}

    def fetch(self) -> Callable[[], None]:
        return partial(setattr, self, "games", self._open_games())

    def reset(self) -> None:
        """Does nothing, since every fetch starts afresh."""

    def panel(self, width: int) -> RenderableType:
        shown, more = self.games[:_MOST_PINNED], len(self.games) - _MOST_PINNED
        parts: list[RenderableType] = [self._listing.table(shown) if shown else Text(_EMPTY)]
        if more > 0:
            parts.append(Text(f'And {more} more: "games" lists them all.', "dim"))
        hints = Text(", ").join(Text(word, "cyan") for word in _HINTS)
        return Panel(
            Group(
                *parts, "", Text.assemble("Type a game's number, or " if shown else "Type ", hints)
            ),
            title=Text(f"{self._username}'s games", "bold"),
            title_align="left",
            border_style="bright_black",
        )

    def summary(self) -> Text:
        hints = Text(f"Type {'a number, or ' if self.games else ''}{', '.join(_HINTS)}.")
        return Text("\n").join([*(self._listing.lines(self.games) or [Text(_EMPTY)]), hints])

    def _open_games(self) -> list[Json]:
        return by_urgency(list(self._api.pages("me/games/", status="waiting,active")))
