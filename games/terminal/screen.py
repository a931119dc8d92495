"""What has happened scrolls up; a panel and the line being typed stay at the bottom.

Only the main thread draws. Other threads `post` work to it, which it does while it waits for a
line, so an update can never land in the middle of what is being typed. The one exception is
the notice in `sending`, which is printed while the main thread waits for the server.
"""

import queue
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from functools import partial
from typing import Protocol

from rich.console import Console, RenderableType
from rich.live import Live
from rich.segment import Segment, Segments
from rich.text import Text

from games.terminal import keyboard
from games.terminal.editor import Editor
from games.terminal.faces import glyph
from games.terminal.words import without_clocks

MAX_WIDTH = 80
_SLOW_SECONDS = 1


class Pinned(Protocol):
    def panel(self, width: int) -> RenderableType: ...
    def summary(self) -> Text:
        """The same in plain lines, for a screen that cannot be redrawn."""


class Screen:
    def __init__(self, plain: bool = False) -> None:
        # With no markup, "[/bold]" in somebody's message is only text.
        self._console = console = Console(markup=False, emoji=False, highlight=False)
        capable = keyboard.controllable() and console.is_terminal and not console.is_dumb_terminal
        self._live: Live | None = None
        if capable and not plain:
            self._live = Live(
                console=console, auto_refresh=False, transient=True, redirect_stdout=False
            )
        self._editor = Editor()
        self._work: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._printed = ""
        self._prompting = False
        self._dropping = False
        self._drawn_width = 0
        self.pinned: Pinned | None = None
        self.warning = ""

    @contextmanager
    def opened(self) -> Iterator[None]:
        with ExitStack() as stack:
            if self._live:
                stack.enter_context(keyboard.unechoed())
                signal.signal(signal.SIGTSTP, lambda *_: self.post(self._step_aside))
                stack.enter_context(self._live)
                stack.callback(self._live.update, "")
            stack.callback(self._end_prompt)
            keyboard.listen(lambda typed: self.post(partial(self._editor.receive, typed)))
            yield

    def post(self, work: Callable[[], None]) -> None:
        """Queues work for the main thread, from any other. What it raises comes out of `ask`."""
        self._work.put(work)

    def say(self, what: RenderableType, style: str = "") -> None:
        self._end_prompt()
        # The terminal wraps a text itself, so that a long link can be copied in one piece.
        unbroken = isinstance(what, str) and "://" in what
        self._console.print(what, style=style or None, soft_wrap=unbroken)

    def divide(self) -> None:
        """Sets one game's story apart from the one before."""
        width = min(self._console.width, MAX_WIDTH)
        self.say(glyph("─", "-") * width if self._live else "", "bright_black")

    def warn(self, warning: str) -> None:
        """A state, such as a lost connection, that is shown until it is taken back with ""."""
        if warning != self.warning and not self._live:
            self.say(warning or "Connected again.")
        self.warning = warning

    def repeat_summary(self) -> None:
        self._printed = ""

    def ask(self, prompt: str, secret: bool = False) -> str:
        """The next line that is typed. Raises EOFError at the end of the input."""
        try:
            with keyboard.unechoed() if secret and not self._live else nullcontext():
                line = self._wait_for_line(prompt, secret)
        except Exception:
            self._editor.clear()  # Half an answer must not become part of the next.
            raise
        if self._live:
            self._draw(Text(""))
            self.say(Text(prompt + ("" if secret else line)), "dim")
        elif secret or not keyboard.controllable():
            self._end_prompt()
        self._prompting = False
        return line if secret else line.strip()

    def confirm(self, question: str) -> bool:
        return self.ask(f"{question} [y/N] ").lower() in ("y", "yes")

    @contextmanager
    def sending(self) -> Iterator[None]:
        """Says when a move is slow to go, and drops the lines that are typed meanwhile.

        Someone who sees no answer types the move again, and that must not be a second move.

        A pipe's lines were written without looking, so they all count.
        """
        if not keyboard.at_terminal():
            yield
            return
        started = time.monotonic()
        notice = threading.Timer(_SLOW_SECONDS, self.say, ["Sending your move...", "yellow"])
        notice.start()
        try:
            yield
        finally:
            notice.cancel()
            notice.join()
            if time.monotonic() - started >= _SLOW_SECONDS:
                self._dropping = True
                self.post(self._stop_dropping)  # It queues behind all that was typed meanwhile.

    def _stop_dropping(self) -> None:
        self._dropping = False

    def _next_line(self, secret: bool) -> str | None:
        while (line := self._editor.line(secret)) is not None and self._dropping:
            if line.strip():
                self.say(
                    f'Ignored "{line}": you typed it while your move was being sent.', "yellow"
                )
        return line

    def _step_aside(self) -> None:
        """For Ctrl-Z: the shell gets its cursor back, and a clean line."""
        assert self._live
        self._live.update("")  # Or the first redraw would rub out the shell's lines.
        self._live.stop()
        signal.raise_signal(signal.SIGSTOP)
        self._live.start()

    def _wait_for_line(self, prompt: str, secret: bool) -> str:
        while (line := self._next_line(secret)) is None:
            if self._work.empty():
                self._show_prompt(prompt, secret)
            with suppress(queue.Empty):
                # Waking each second keeps the clocks right, and follows a resized window.
                self._work.get(timeout=1 if self._live else None)()
        if not self._live and not self._prompting:
            self._show_prompt(prompt, secret)
        return line

    def _show_prompt(self, prompt: str, secret: bool) -> None:
        if self._live:
            width = max(self._console.width - len(prompt) - 1, 10)
            self._draw(Text.assemble((prompt, "bold cyan"), self._editor.shown(width, secret)))
            return
        summary = self.pinned.summary() if self.pinned else Text()
        # A clock that ticks is no reason to read the whole table out again.
        if summary and without_clocks(summary.plain) != self._printed:
            self._printed = without_clocks(summary.plain)
            self.say(summary)
        if not self._prompting:
            self._console.print(prompt, end="", soft_wrap=True)
            self._prompting = True

    def _end_prompt(self) -> None:
        if self._prompting:
            self._prompting = False
            self._console.line()

    def _draw(self, typing: Text) -> None:
        assert self._live
        width = min(self._console.width, MAX_WIDTH)
        if width < self._drawn_width:
            # The narrowed window has wrapped the old panel, over who knows how many lines.
            self._console.clear()
        self._drawn_width = width
        lines = self._lines(self.pinned.panel(width), width) if self.pinned else []
        if self.warning:
            lines += self._lines(Text(self.warning, "bold yellow"), width)
        lines += self._lines(typing, self._console.width)
        # In a low window the top goes, since the hand and the prompt are at the bottom.
        shown = lines[-max(self._console.height - 1, 1) :]
        segments = [part for line in shown for part in (*line, Segment.line())]
        self._live.update(Segments(segments), refresh=True)

    def _lines(self, what: RenderableType, width: int) -> list[list[Segment]]:
        options = self._console.options.update_width(width)
        return self._console.render_lines(what, options, pad=False)
