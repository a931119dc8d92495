"""The four bots, behind one function."""

import random
from collections.abc import Sequence
from enum import StrEnum

from games.bots import easy, hard, medium
from games.engine.log import Fields
from games.engine.moves import Move
from games.engine.sight import SeatView


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"

    @property
    def reads_log(self) -> bool:
        return self in (Level.HARD, Level.EXPERT)


def choose(level: Level, view: SeatView, seen: Sequence[Fields], rng: random.Random) -> Move:
    """One legal move for the seat on turn.

    `seen` is this round's log as that seat sees it, from the deal on. It may be left empty for a
    level that does not read it.
    """
    if level == Level.EASY:
        return easy.choose(view, rng)
    if level == Level.MEDIUM:
        return medium.choose(view, rng)
    if level == Level.HARD:
        return hard.choose(view, seen)
    # Only here, since it loads NumPy, and the server's own processes never search.
    from games.bots import expert

    return expert.choose(view, seen, rng)
