"""Measures how often and how long games wait for a person."""

from argparse import ArgumentParser
from collections.abc import Iterator
from statistics import median
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.bots import easy, medium
from games.engine.clocks import DAY
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, read_rules
from games.management import waits
from games.management.waits import Help, Manner
from games.tournaments.models import Tournament
from games.tournaments.terms import USUAL_GAME

MANNERS: dict[str, Manner] = {"plain": waits.plainly, "easy": easy.choose, "medium": medium.choose}
Rows = Iterator[list[object]]
_SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)


def _waits(games: int, seed: int, manner: Manner) -> Rows:
    helped = ["With autoplay", "With plans"]
    yield ["Players", "To 100 points", *helped, "One round", *helped]
    for players in _SIZES:
        pairs = [waits.median_waits(players, each, games, seed, manner) for each in Help]
        yield [players, *(f"{pair[length]:g}" for length in (0, 1) for pair in pairs)]


def _lengths(games: int, seed: int, manner: Manner) -> Rows:
    yield ["Players", "One round", "To 100 points", "To 100, lowest wins"]
    for players in _SIZES:
        by_help = [waits.median_days(players, each, games, seed, manner) for each in Help]
        yield [players, *(", ".join(map(str, days)) for days in zip(*by_help, strict=True))]


def _wins(games: int, seed: int, _: Manner) -> Rows:
    yield ["Players", "A planner wins", "By hand"]
    for players in (2, 4):
        shares = waits.shares_won(players, max(1, games // players), seed)
        yield [players, *(f"{share:.1%}" for share in shares)]


def _tournament_days(games: int, seed: int, manner: Manner) -> Rows:
    rules, rounds = read_rules(USUAL_GAME["rules"]), USUAL_GAME["max_rounds"]
    yield ["Players", "Median days", "Most days", "Ended by hand"]
    for players in range(MIN_PLAYERS, Tournament.MAX_TABLE_SIZE + 1):
        days = []
        for each in (f"{seed} {number}" for number in range(games)):
            played = waits.play([Help.AUTOPLAY] * players, each, rules, rounds, manner)
            days.append(waits.days(players, played.waits, each))
        by_hand = sum(each * DAY < USUAL_GAME["time_limit_seconds"] for each in days) / games
        yield [players, f"{median(days):.0f}", f"{max(days):.0f}", f"{by_hand:.1%}"]


_INSTEAD = {
    "--lengths": (_lengths, "the days of each length at one look a day: by hand, autoplay, plans"),
    "--wins": (_wins, "how often a planner wins, and one who makes each move by hand"),
    "--days": (_tournament_days, "the days of a tournament's default game at one look a day"),
}


class Command(BaseCommand):
    help = "Print the median number of times that a game waits for a person, by table size."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=int, default=1000, help="for each figure")
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--manner", choices=MANNERS, default="plain", help="how people play")
        instead = parser.add_mutually_exclusive_group()
        for flag, (_, what) in _INSTEAD.items():
            instead.add_argument(flag, action="store_true", help=f"print instead {what}")

    def handle(self, *args: Any, games: int, seed: int, manner: str, **options: Any) -> None:
        if games < 1:
            raise CommandError("--games must be at least 1.")
        asked = (table for flag, (table, _) in _INSTEAD.items() if options[flag.lstrip("-")])
        for number, row in enumerate(next(asked, _waits)(games, seed, MANNERS[manner])):
            self.stdout.write(f"| {' | '.join(map(str, row))} |")
            if number == 0:
                self.stdout.write("|---" * len(row) + "|")
