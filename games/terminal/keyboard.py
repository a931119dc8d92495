"""Reading keys, and leaving the terminal as it was found."""

import codecs
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from games.terminal.editor import END_OF_INPUT

if sys.platform != "win32":
    import termios

_STDIN = 0
_LOCAL_MODES, _CONTROL_CHARACTERS = 3, 6


def at_terminal() -> bool:
    return os.isatty(_STDIN)


def controllable() -> bool:
    return sys.platform != "win32" and at_terminal()


def listen(receive: Callable[[str], None]) -> None:
    """Passes what is typed to `receive`, from a thread.

    It uses no buffered file: one of those would hold a lock at exit.
    """
    decoder = codecs.getincrementaldecoder(sys.stdin.encoding if sys.stdin else "utf-8")("replace")

    def read() -> None:
        typed = "\n"
        with suppress(OSError):
            while data := os.read(_STDIN, 4096):
                receive(typed := decoder.decode(data))
        receive(("" if typed.endswith("\n") else "\n") + END_OF_INPUT * 2)

    threading.Thread(target=read, daemon=True).start()


@contextmanager
def unechoed() -> Iterator[None]:
    """Has keys arrive one by one and unshown. Ctrl-C and Ctrl-Z keep their meaning."""
    if not controllable():
        yield
        return
    usual, ours = termios.tcgetattr(_STDIN), termios.tcgetattr(_STDIN)
    ours[_LOCAL_MODES] &= ~(termios.ECHO | termios.ICANON)
    ours[_CONTROL_CHARACTERS][termios.VMIN], ours[_CONTROL_CHARACTERS][termios.VTIME] = 1, 0

    def take_over(*_: object) -> None:
        termios.tcsetattr(_STDIN, termios.TCSANOW, ours)

    # After Ctrl-Z, the shell hands the terminal back in its own mode.
    handler = signal.signal(signal.SIGCONT, take_over)
    try:
        take_over()
        yield
    finally:
        signal.signal(signal.SIGCONT, handler)
        with suppress(termios.error):  # The terminal may be gone.
            termios.tcsetattr(_STDIN, termios.TCSANOW, usual)
