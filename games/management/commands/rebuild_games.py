"""Rebuilds damaged games from their logs."""

from argparse import ArgumentParser
from typing import Any
from uuid import UUID

from django.core.management.base import BaseCommand, CommandError

from games.integrity import repair
from games.integrity.checking import Fault
from games.models.damage import Damage


class Command(BaseCommand):
    help = "Writes the rows of damaged games afresh from their logs. The server may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "ids", nargs="*", type=UUID, metavar="ID", help="by default, all noted as damaged"
        )
        for name, choices in repair.CHOICES.items():
            parser.add_argument(
                f"--{name.replace('_', '-')}",
                type=int if name == "hand_size" else str,
                choices=choices,
                help="this rule, if it is lost",
            )

    def handle(self, *args: Any, ids: list[UUID], **options: Any) -> None:
        rules = {name: options[name] for name in repair.CHOICES if options[name]}
        if rules and not ids:
            raise CommandError("Name the games that were played by that rule.")
        ids = ids or list(Damage.objects.order_by("noticed_at").values_list("pk", flat=True))
        failed = 0
        for game_id in ids:
            try:
                repair.rebuild(game_id, rules)
                self.stdout.write(f"{game_id}: rebuilt")
            except Fault as fault:
                self.stdout.write(f"{game_id}: not rebuilt: {fault}")
                failed += 1
        if failed:
            raise CommandError(
                f"{failed} of {len(ids)} not rebuilt. A moderator can abort a game that still runs."
            )
        if not ids:
            self.stdout.write("No game is noted as damaged. verify_games checks them all.")
