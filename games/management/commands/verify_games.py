"""Checks stored games against their logs."""

from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.core.management.base import BaseCommand, CommandError
from django.template.defaultfilters import pluralize

from config.db.sql import OUTAGES
from games.integrity import checking
from games.models import Game
from games.ratings import standings
from games.store import damage

BATCH = 1000


class Command(BaseCommand):
    help = "Check stored games against their logs. Safe while the server runs. Exits 1 on a fault."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("games", nargs="*", metavar="GAME_ID", help="default: every game")

    def handle(self, *args: Any, **options: Any) -> None:
        checked = failed = 0
        try:
            for game_id in [_game_id(text) for text in options["games"]] or _every_game():
                checked += 1
                try:
                    checking.check(game_id)
                except checking.Fault as fault:
                    exists = Game.objects.filter(pk=game_id).exists()
                    if not (exists or options["games"]):
                        continue  # `delete_games` has just taken it.
                    failed += 1
                    self.stdout.write(f"Game {game_id}: {fault}.")
                    if exists:
                        damage.noted(game_id, str(fault))
            wrong = [] if options["games"] else list(standings.faults())
        except OUTAGES as error:
            raise CommandError(f"Cannot read the database: {error}") from None
        for line in wrong:
            self.stdout.write(line)
        if failed:
            raise CommandError(f"{failed} of {checked} game{pluralize(checked)} failed.")
        if wrong:
            raise CommandError(f"{len(wrong)} standing{pluralize(len(wrong))} failed.")
        self.stdout.write(f"Checked {checked} game{pluralize(checked)}: nothing is wrong.")


def _game_id(text: str) -> UUID:
    try:
        return UUID(text.strip())
    except ValueError:
        raise CommandError(f"{text!r} is not a game's id. Give the whole UUID.") from None


def _every_game() -> Iterator[UUID]:
    """Every game's id, read in batches so that no cursor stays open for the whole run."""
    ids = Game.objects.order_by("id").values_list("id", flat=True)
    batch = list(ids[:BATCH])
    while batch:
        yield from batch
        batch = list(ids.filter(id__gt=batch[-1])[:BATCH])
