"""Starts the clocks after `pause`."""

from datetime import timedelta
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from config.db.sql import OUTAGES
from games.play import pause


class Command(BaseCommand):
    help = "Start the clocks again, each with the time that it had at `pause`."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            length = pause.end()
        except OUTAGES as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(f"Could not resume, so run this again: {cause}") from None
        if length is None:
            self.stdout.write("The clocks were not paused.")
        else:
            whole = timedelta(seconds=round(length.total_seconds()))
            self.stdout.write(f"The clocks run again, after a pause of {whole}.")
