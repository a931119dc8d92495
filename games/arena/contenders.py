"""The bots that a match can name: a level, or a function in a user's file."""

import json
import reprlib
import runpy
import sys
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from games.arena.views import ShownGame
from games.bots.levels import Level
from games.engine.game import legal_moves
from games.engine.log import Fields
from games.engine.moves import Move, move_body


class BotFault(Exception):
    """A bot cannot be loaded, or cannot go on. The message is for its author."""


class Function(NamedTuple):
    name: str
    choose: Callable[[Fields, list[Fields]], Any]

    def move(self, table: ShownGame) -> Move:
        seat = table.game.round.turn
        try:
            chosen = self.choose(table.view(seat), table.log(seat))
            for move in legal_moves(table.game, seat):
                if move_body(move) == chosen:
                    return move
        except (Exception, SystemExit) as error:
            fault = f"raised an error.\n\n{_trace(error)}"
        else:
            fault = f"returned {reprlib.repr(chosen)}, which is not one of you.legal_moves."
        raise BotFault(f"{self.name} {fault}\n\n{_position(table.view(seat), table.log(seat))}")


@cache
def load(name: str) -> Level | Function:
    """The bot that is called `easy`, `medium`, `hard`, `expert` or `FILE.py:FUNCTION`."""
    if name.lower() in tuple(Level):
        return Level(name.lower())
    file, _, function = name.rpartition(":")
    if not file or not function.isidentifier():
        raise BotFault(f"{name!r} is not a bot. Name {', '.join(Level)} or FILE.py:FUNCTION.")
    path = Path(file).expanduser()
    if not path.is_file():
        raise BotFault(f"There is no file {file}.")
    sys.path.insert(0, str(path.resolve().parent))  # As for a script, so that it finds its modules.
    try:
        defined = runpy.run_path(str(path), run_name="arena_bot")
    except (Exception, SystemExit) as error:
        raise BotFault(f"{file} cannot be loaded.\n\n{_trace(error)}") from None
    if not callable(defined.get(function)):
        raise BotFault(f"{file} has no function called {function}.")
    return Function(name, defined[function])


def _trace(error: BaseException) -> str:
    """The traceback, less the arena's own frames."""
    report = traceback.TracebackException.from_exception(error)
    ours = (__file__, runpy.__file__, "<frozen runpy>")
    report.stack[:] = [frame for frame in report.stack if frame.filename not in ours]
    return "".join(report.format()).rstrip()


def _position(view: Fields, log: list[Fields]) -> str:
    round_, you, seats = view["round"], view["you"], view["seats"]
    lines = [
        f"Round {round_['number']}, seat {you['seat']} to move.",
        f"Top card: {round_['top_card']}, with {round_['suit']} to follow.",
        f"Stock: {round_['stock']} cards.",
        f"Hand: {' '.join(you['hand'])}",
        f"Cards by seat: {[seat['card_count'] for seat in seats]}. "
        f"Scores: {[seat['score'] for seat in seats]}.",
        "Legal moves:",
        *(f"  {json.dumps(move)}" for move in you["legal_moves"]),
        "\nIts arguments, as JSON:",
        json.dumps([view, log]),
    ]
    return "\n".join(lines)
