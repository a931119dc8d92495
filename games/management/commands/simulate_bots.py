"""Measures the bots' strength. It plays in memory and uses no database."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.bots.levels import Level
from games.bots.simulation import measure
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules

MATCHES = ((Level.MEDIUM, Level.EASY), (Level.HARD, Level.EASY), (Level.HARD, Level.MEDIUM))


class Command(BaseCommand):
    help = "Play one bot against a table of others, by the default rules, and report its wins."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=int, default=10_000, help="for each match (10000)")
        parser.add_argument("--seed", type=int, default=1, help="picks the deals (1)")
        parser.add_argument(
            "--players",
            type=int,
            default=4,
            choices=range(MIN_PLAYERS, MAX_PLAYERS + 1),
            help="at each table (4)",
        )
        parser.add_argument(
            "--match",
            nargs=2,
            action="append",
            type=str.lower,
            choices=[level.value for level in Level],
            metavar=("BOT", "OTHERS"),
            help="two of easy, medium and hard; may be repeated (each level against the weaker)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        games, players = options["games"], options["players"]
        if games < 1:
            raise CommandError("--games must be at least 1.")
        self.stdout.write(f"{games:,} games a match. Chance is {1 / players:.1%}.")
        for bot, others in options["match"] or MATCHES:
            found = measure(Level(bot), Level(others), Rules(), players, games, options["seed"])
            low, high = found.interval
            self.stdout.write(
                f"{bot} against {players - 1} {others}: won {found.wins / games:.1%} "
                f"(95% interval {low:.1%} to {high:.1%}); a decision took "
                f"{found.mean_seconds * 1000:.2f} ms, at most {found.slowest_seconds * 1000:.1f} ms"
            )
