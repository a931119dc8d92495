"""Keeping up with the server from a thread, through dropped connections and restarts."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from games.terminal.api import Api
from games.terminal.screen import Screen
from games.terminal.trouble import ApiError, Trouble

RECONNECT_SECONDS = 2.0
# Changes that come closer together than this are fetched as one.
_GATHER_SECONDS = 0.1


class Source(Protocol):
    def stream(self) -> tuple[str, dict[str, Any]]:
        """The path and query of the stream that tells of changes."""

    def fetch(self) -> Callable[[], None]:
        """Asks for what is new, and gives the work of showing it."""

    def reset(self) -> None:
        """Has the next fetch start afresh, since the server has lost some of what it told."""


class Follower:
    """Fetches news whenever a stream tells of some, so catching up is the same as keeping up.

    A finished game's stream closes at once. Reconnecting then serves as a slow poll, which brings
    late chat and the offer of a rematch.
    """

    def __init__(self, api: Api, screen: Screen, source: Source) -> None:
        self._api, self._screen, self._source = api, screen, source
        self._stopped = threading.Event()
        threading.Thread(target=self._run, daemon=True).start()

    def stop(self) -> None:
        """Stops showing news. The thread itself ends at the stream's next ping."""
        self._stopped.set()
        self._screen.warning = ""

    def _run(self) -> None:
        while not self._stopped.is_set():
            try:
                self._follow()
            except Exception as error:
                if not _passing(error):
                    self._post(partial(_raise, error))
                    return
                self._post(partial(self._screen.warn, "The connection is lost. Trying again..."))
            self._stopped.wait(RECONNECT_SECONDS)

    def _follow(self) -> None:
        path, query = self._source.stream()
        with self._api.stream(path, **query) as chunks:
            # A stream always begins with something, if only a ping.
            for chunk in chunks:
                if self._stopped.is_set():
                    return
                if b"event: reset\n" in chunk:
                    self._source.reset()
                self._post(self._source.fetch())
                self._post(partial(self._screen.warn, ""))
                self._stopped.wait(_GATHER_SECONDS)

    def _post(self, work: Callable[[], None]) -> None:
        self._screen.post(lambda: None if self._stopped.is_set() else work())


def _passing(error: Exception) -> bool:
    return (
        error.code == "rate_limited" if isinstance(error, ApiError) else isinstance(error, Trouble)
    )


def _raise(error: Exception) -> None:
    raise error
