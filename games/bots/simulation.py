"""Measures how often one bot beats a table of others."""

import random
import time
from collections.abc import Sequence
from functools import partial
from math import sqrt
from typing import NamedTuple

from games.bots.levels import Level, choose
from games.bots.table import Player, play
from games.engine.events import GameEnded
from games.engine.log import Fields
from games.engine.moves import Move
from games.engine.rules import Rules
from games.engine.sight import SeatView

_Z_95 = 1.959964


class Strength(NamedTuple):
    wins: list[int]  # For each deal.
    games: list[int]
    mean_seconds: float  # Of processor time, for one decision of the bot that is measured.
    slowest_seconds: float


def wilson(share: float, games: float) -> tuple[float, float]:
    """Wilson's 95% interval for the share of games won."""
    spread = _Z_95**2
    centre = share * games + spread / 2
    margin = _Z_95 * sqrt(games * share * (1 - share) + spread / 4)
    return max(0, centre - margin) / (games + spread), (centre + margin) / (games + spread)


def player(level: Level) -> Player:
    return Player(partial(choose, level), level.reads_log)


def measure(
    level: Level, against: Level, rules: Rules, players: int, games: int, seed: int
) -> Strength:
    """Plays each deal with the bot in every seat, on seeds that tuning never uses."""
    watch = _Stopwatch(level)
    played = [min(players, games - first) for first in range(0, games, players)]
    wins = [0] * len(played)
    for number in range(games):
        deal, seat = divmod(number, players)
        table = [player(against)] * players
        table[seat] = Player(watch.choose, level.reads_log)
        for _, event in play(rules, table, f"measure {seed} {deal}"):
            wins[deal] += isinstance(event, GameEnded) and event.winner == seat
    return Strength(wins, played, watch.total / max(watch.decisions, 1), watch.slowest)


class _Stopwatch:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.decisions, self.total, self.slowest = 0, 0.0, 0.0

    def choose(self, view: SeatView, seen: Sequence[Fields], rng: random.Random) -> Move:
        began = time.thread_time()
        move = choose(self.level, view, seen, rng)
        took = time.thread_time() - began
        self.decisions += 1
        self.total += took
        self.slowest = max(self.slowest, took)
        return move
