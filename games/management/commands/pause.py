"""Stops every clock."""

from typing import Any

from django.core.management.base import BaseCommand

from games.play import pause


class Command(BaseCommand):
    help = "Stop all clocks until `resume`. The servers go on answering, and show a banner."

    def handle(self, *args: Any, **options: Any) -> None:
        done = "All clocks are paused." if pause.begin() else "The clocks were paused already."
        self.stdout.write(f"{done} `eights manage resume` starts them again.")
