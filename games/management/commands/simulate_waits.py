"""Measures how often games wait for a person."""

from argparse import ArgumentParser
from functools import partial
from statistics import median
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.bots import easy, medium
from games.engine.clocks import DAY
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, ROUND_LIMIT, read_rules
from games.management.waits import Manner, days_by_hand, median_waits, plainly
from games.tournaments.models import Tournament
from games.tournaments.terms import USUAL_GAME

MANNERS: dict[str, Manner] = {"plain": plainly, "easy": easy.choose, "medium": medium.choose}


class Command(BaseCommand):
    help = "Print the median number of times that a game waits for a person, by table size."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=int, default=1000, help="for each figure")
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--manner", choices=MANNERS, default="plain", help="how people play")
        parser.add_argument(
            "--days",
            action="store_true",
            help="print instead the days that a tournament's default game takes at one look a day",
        )

    def handle(self, *args: Any, games: int, seed: int, manner: str, **options: Any) -> None:
        if games < 1:
            raise CommandError("--games must be at least 1.")
        if options["days"]:
            self._print_days(games, seed, MANNERS[manner])
            return
        measure = partial(median_waits, games=games, seed=seed, manner=MANNERS[manner])
        self.stdout.write("| Players | To 100 points | With autoplay | One round | With autoplay |")
        self.stdout.write("|---|---|---|---|---|")
        for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
            figures = [
                f"{measure(players, autoplay=autoplay, max_rounds=rounds):g}"
                for rounds in (ROUND_LIMIT, 1)
                for autoplay in (False, True)
            ]
            self.stdout.write(f"| {players} | {' | '.join(figures)} |")

    def _print_days(self, games: int, seed: int, manner: Manner) -> None:
        rules, rounds = read_rules(USUAL_GAME["rules"]), USUAL_GAME["max_rounds"]
        self.stdout.write("| Players | Median days | Most days | Ended by hand |")
        self.stdout.write("|---|---|---|---|")
        for players in range(MIN_PLAYERS, Tournament.MAX_TABLE_SIZE + 1):
            seeds = [f"{seed} {number}" for number in range(games)]
            days = [days_by_hand(players, each, rules, rounds, manner) for each in seeds]
            by_hand = sum(each * DAY < USUAL_GAME["time_limit_seconds"] for each in days) / games
            self.stdout.write(
                f"| {players} | {median(days):.0f} | {max(days):.0f} | {by_hand:.1%} |"
            )
