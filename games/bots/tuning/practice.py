"""Practice games, in which the hard bot tries out moves and notes how each round ends."""

import random
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from games.bots.features import SHEET_PLAYERS, Situation, features, situation
from games.bots.hard import Weights, blended, candidates
from games.bots.levels import Level
from games.bots.memory import recall
from games.bots.simulation import player
from games.bots.table import Player, play
from games.bots.tuning.prospects import omens, softmax, standing
from games.bots.tuning.regression import Vector, dot
from games.engine.events import RoundEnded
from games.engine.game import Game
from games.engine.log import Fields
from games.engine.moves import Move
from games.engine.rules import (
    MIN_PLAYERS,
    PRESETS,
    Draw,
    Eights,
    Penalty,
    Rules,
    Scoring,
    most_players,
)
from games.engine.sight import SeatView

_CURIOSITY = 1.0  # A move that looks this many percentage points worse is tried 1/e as often.


class Tables(StrEnum):
    """Where the bot practises. Each kind has weights of its own, added to those before it."""

    SHEET = auto()
    HOUSE = auto()
    CROWDED = auto()  # Seven or eight seats, where the winner takes the points.


class Pick(NamedTuple):
    holding: Situation
    lean: Vector  # The picked move's features less the mean of those on offer.
    omens: Vector  # Before the pick.


class Lesson(NamedTuple):
    picks: list[Pick]  # Of one round.
    outcome: float  # The chance of winning the game after that round.
    scoring: Scoring


class Learner:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._blends: dict[Situation, list[float]] = {}
        self._picks: list[Pick] = []
        self._game: Game

    def practise(self, seed: str, tables: Tables) -> list[Lesson]:
        """Play one game against easy or medium bots at such a table."""
        rng = random.Random(seed)
        rules, players = _DRAWS[tables](rng)
        table = [player(rng.choice((Level.EASY, Level.MEDIUM)))] * players
        seat = rng.randrange(players)
        table[seat] = Player(self._choose, reads_log=True)
        lessons = []
        for game, event in play(rules, table, seed):
            self._game = game
            if isinstance(event, RoundEnded):
                outcome = standing(event.scores, seat, rules)
                lessons.append(Lesson(self._picks, outcome, rules.scoring))
                self._picks = []
        return lessons

    def _choose(self, view: SeatView, seen: Sequence[Fields], rng: random.Random) -> Move:
        moves = candidates(view)
        if len(moves) == 1:
            return moves[0]
        holding, memory = situation(view), recall(view, seen)
        if holding not in self._blends:
            self._blends[holding] = blended(self._weights, holding)
        rows = [features(view, memory, move) for move in moves]
        chances = softmax([dot(self._blends[holding], row) / _CURIOSITY for row in rows])
        (picked,) = rng.choices(range(len(moves)), chances)
        lean = rows[picked]
        for chance, row in zip(chances, rows, strict=True):
            lean = tuple([x - chance * y for x, y in zip(lean, row, strict=True)])
        self._picks.append(Pick(holding, lean, omens(self._game, view.seat)))
        return moves[picked]


def _sheet_table(rng: random.Random) -> tuple[Rules, int]:
    """Draws a table to practise at. Most have the defaults, as most real games do."""
    if rng.random() < 0.7:
        return Rules(), 4
    draw_two, skip, reverse = (rng.random() < 0.7 for _ in range(3))
    eights, draw = rng.choice(list(Eights)), rng.choice((Draw.UNTIL_PLAYABLE, Draw.ONCE_AND_PASS))
    return Rules(draw_two, skip, reverse, eights, draw), rng.randint(MIN_PLAYERS, SHEET_PLAYERS)


def _house_table(rng: random.Random) -> tuple[Rules, int]:
    """Draws a table with house rules. Most have a preset, and the rest tell its rules apart."""
    mixed = Rules(
        eights=rng.choice(list(Eights)),
        draw=rng.choice(list(Draw)),
        hand_size=rng.randint(4, 8),
        penalty=rng.choice(list(Penalty)),
        reshuffle=rng.random() < 0.5,
        scoring=rng.choice(list(Scoring)),
    )
    (rules,) = rng.choices((PRESETS["family"], PRESETS["plain"], mixed), (45, 25, 30))
    return rules, rng.randint(MIN_PLAYERS, most_players(rules))


def _crowded_table(rng: random.Random) -> tuple[Rules, int]:
    (rules,) = rng.choices((PRESETS["plain"], Rules(hand_size=5)), (80, 20))
    return rules, rng.randint(SHEET_PLAYERS + 1, most_players(rules))


_DRAWS = {Tables.SHEET: _sheet_table, Tables.HOUSE: _house_table, Tables.CROWDED: _crowded_table}
