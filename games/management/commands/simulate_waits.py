"""Measures how often games wait for a person."""

from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.bots import easy, medium
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, ROUND_LIMIT
from games.management.waits import Manner, median_waits, plainly

MANNERS: dict[str, Manner] = {"plain": plainly, "easy": easy.choose, "medium": medium.choose}


class Command(BaseCommand):
    help = "Print the median number of times that a game waits for a person, by table size."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=int, default=1000, help="for each figure")
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--manner", choices=MANNERS, default="plain", help="how people play")

    def handle(self, *args: Any, games: int, seed: int, manner: str, **options: Any) -> None:
        if games < 1:
            raise CommandError("--games must be at least 1.")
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
