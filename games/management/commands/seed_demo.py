"""Fills an empty database with something to look at."""

import secrets
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from accounts.models import User
from config.db.sql import OUTAGES
from games.management import demo
from games.models import Game, Status


class Command(BaseCommand):
    help = "Fill an empty database with players, games, a tournament, chat, reports and an appeal."

    def handle(self, *args: Any, **options: Any) -> None:
        password = f"demo-{secrets.token_hex(8)}"  # Bare, it could be all digits, and refused.
        try:
            call_command("migrate", interactive=False, verbosity=0)
            # All or nothing: half a demo would make the next attempt refuse.
            with transaction.atomic():
                _require_empty()
                demo.fill(password)
        except OUTAGES as error:
            raise CommandError(f"Cannot use the database. Check DATABASE_URL.\n{error}") from None
        finished, live, waiting = (
            Game.objects.filter(status=status).count()
            for status in (Status.FINISHED, Status.ACTIVE, Status.WAITING)
        )
        self.stdout.write(
            f"Games: {finished} finished, {live} live and {waiting} waiting.\n"
            f"Players: {', '.join([*demo.NAMES, demo.BOT, demo.SPAMMER])}\n"
            f"Password: {password}\n"
            f"They all have that password, and it is not shown again. Start as {demo.NAMES[0]}.\n"
            "To see the reports in /admin/, first run: eights manage createsuperuser"
        )


def _require_empty() -> None:
    if User.objects.exists() or Game.objects.exists():
        raise CommandError(
            "This database already has players or games, so nothing was added. "
            "Point EIGHTS_DATA_DIR (SQLite) or DATABASE_URL (Postgres) at an empty one."
        )
