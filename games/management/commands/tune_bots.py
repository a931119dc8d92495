"""Tunes the hard bot. It plays in memory and uses no database."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.bots.hard import weights_as_json
from games.bots.tuning.fitting import tune
from games.bots.tuning.practice import Tables


class Command(BaseCommand):
    help = "Find weights for the hard bot, and print them in the form of games/bots/weights.json."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=int, default=40_000, help="to practise on (40000)")
        parser.add_argument("--seed", type=int, default=1, help="picks the deals (1)")
        parser.add_argument(
            "--tables",
            type=Tables,
            choices=list(Tables),
            default=Tables.SHEET,
            help="whose weights to tune (sheet)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        games = options["games"]
        if games < 1:
            raise CommandError("--games must be at least 1.")
        for played, weights in tune(games, options["seed"], options["tables"]):
            self.stderr.write(f"Fitted to {played:,} of {games:,} games.", style_func=str)
            if played == games:
                self.stdout.write(weights_as_json(weights))
