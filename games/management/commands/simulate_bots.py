"""Measures the bots' strength. It plays in memory and uses no database."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.arena.score import DealResult, score
from games.bots.levels import Level
from games.bots.simulation import Strength, measure
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, PRESETS, most_players

MATCHES = ((Level.MEDIUM, Level.EASY), (Level.HARD, Level.EASY), (Level.HARD, Level.MEDIUM))
MOST = "most"


class Command(BaseCommand):
    help = "Play one bot against a table of others, under presets of rules, and report its wins."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=int, default=10_000, help="for each match (10000)")
        parser.add_argument("--seed", type=int, default=1, help="picks the deals (1)")
        parser.add_argument(
            "--presets",
            nargs="+",
            type=str.lower,
            default=["standard"],
            choices=list(PRESETS),
            help="the rules to play by, one after another (standard)",
        )
        parser.add_argument(
            "--players",
            type=str.lower,
            default="4",
            choices=[*map(str, range(MIN_PLAYERS, MAX_PLAYERS + 1)), MOST],
            help=f"at each table, where {MOST} is as many as the preset can deal to (4)",
        )
        parser.add_argument(
            "--match",
            nargs=2,
            action="append",
            type=str.lower,
            choices=[level.value for level in Level],
            metavar=("BOT", "OTHERS"),
            help="two of %(choices)s; may be repeated (each level up to hard against the weaker)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        games, seed = options["games"], options["seed"]
        if games < 1:
            raise CommandError("--games must be at least 1.")
        tables = [(preset, _seats(preset, options["players"])) for preset in options["presets"]]
        for preset, players in tables:
            self.stdout.write(f"{preset}: {games:,} games a match. Chance is {1 / players:.1%}.")
            for bot, others in options["match"] or MATCHES:
                found = measure(Level(bot), Level(others), PRESETS[preset], players, games, seed)
                self.stdout.write(f"{bot} against {players - 1} {others}: {_report(found)}")


def _seats(preset: str, wanted: str) -> int:
    most = most_players(PRESETS[preset])
    players = most if wanted == MOST else int(wanted)
    if players > most:
        raise CommandError(f"--players can be at most {most} with the preset {preset}.")
    return players


def _report(found: Strength) -> str:
    share, low, high = score(list(map(DealResult, found.games, found.wins)))
    return (
        f"won {share:.1%} (95% interval {low:.1%} to {high:.1%}); a decision took "
        f"{found.mean_seconds * 1000:.2f} ms, at most {found.slowest_seconds * 1000:.1f} ms"
    )
