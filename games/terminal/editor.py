"""The line being typed. readline would draw it too, and cannot share the screen with updates."""

import re

from rich.cells import cell_len
from rich.text import Text

from games.terminal.words import printable

# An escape sequence or one character. The second pattern is a sequence still on its way.
_KEY = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.)|\r\n|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(?:\[[0-?]*[ -/]*|O)?\Z")
END_OF_INPUT = "\x04"


class Editor:
    def __init__(self) -> None:
        self._before = self._after = ""  # Either side of the cursor.
        self._unread = ""
        self._history: list[str] = []
        self._recalled = 0

    def receive(self, typed: str) -> None:
        self._unread += typed

    def line(self, secret: bool = False) -> str | None:
        """The next whole line, if there is one. Raises EOFError for Ctrl-D on an empty line."""
        while not _UNFINISHED.match(self._unread) and (found := _KEY.match(self._unread)):
            key, self._unread = found[0], self._unread[found.end() :]
            if key in ("\r", "\n", "\r\n"):
                return self._take(secret)
            if key == END_OF_INPUT and not self._before + self._after:
                raise EOFError
            self._press(key.replace("\x1bO", "\x1b["))
        return None

    def clear(self) -> None:
        self._before = self._after = ""

    def shown(self, width: int, secret: bool = False) -> Text:
        """As much of the line as fits round the cursor."""
        before, after = self._before[-width:], self._after
        if secret:
            before, after = "*" * len(before), "*" * len(after)
        while before and cell_len(before) >= width:
            before = before[1:]
        text = Text.assemble(before, (after[:1] or " ", "reverse"), after[1:])
        text.truncate(width, overflow="crop")
        return text

    def _take(self, secret: bool) -> str:
        line = self._before + self._after
        self.clear()
        if line and not secret:
            self._history.append(line)
        self._recalled = len(self._history)
        return line

    def _press(self, key: str) -> None:
        before, after = self._before, self._after
        match key:
            case "\x7f" | "\b":
                before = before[:-1]
            case "\x1b[3~" | "\x04":
                after = after[1:]
            case "\x1b[D" | "\x02":
                before, after = before[:-1], before[-1:] + after
            case "\x1b[C" | "\x06":
                before, after = before + after[:1], after[1:]
            case "\x1b[H" | "\x1b[1~" | "\x01":
                before, after = "", before + after
            case "\x1b[F" | "\x1b[4~" | "\x05":
                before, after = before + after, ""
            case "\x15":
                before = ""
            case "\x0b":
                after = ""
            case "\x17":
                before = before[: before.rstrip().rfind(" ") + 1]
            case "\x1b[A" | "\x1b[B":
                before, after = self._recall(-1 if key.endswith("A") else 1), ""
            case _ if len(key) == 1:
                before += printable(key)
        self._before, self._after = before, after

    def _recall(self, step: int) -> str:
        self._recalled = min(max(self._recalled + step, 0), len(self._history))
        return [*self._history, ""][self._recalled]
