"""Deletes the games that ended before a date."""

from argparse import ArgumentParser
from datetime import UTC, datetime
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.template.defaultfilters import pluralize

from config.db.sql import OUTAGES
from games.retention import selectors, services

_TELL_EVERY = 5000


class Command(BaseCommand):
    help = (
        "Delete the games that ended before a date, with their logs and chat. Ratings and "
        "statistics stay. Safe while the server runs."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--before", required=True, metavar="DATE", help="such as 2025-01-31; midnight, UTC"
        )
        parser.add_argument("--yes", action="store_true", help="without it, nothing is deleted")

    def handle(self, *args: Any, **options: Any) -> None:
        before = _moment(options["before"])
        which = f"that ended before {before:%Y-%m-%d %H:%M} UTC"
        if options["yes"]:
            self.stdout.write(f"Deleted {_games(self._delete(before))} {which}.")
        else:
            self.stdout.write(
                f"Would delete {_games(selectors.deletable(before).count())} {which}."
            )
        spared = {
            "with an open report": selectors.reported(),
            "of a running tournament": selectors.in_a_running_tournament() & ~selectors.reported(),
        }
        for why, test in spared.items():
            if count := selectors.ended(before).filter(test).count():
                self.stdout.write(f"Spared: {_games(count)} {why}.")
        if not options["yes"]:
            self.stdout.write(
                "Their logs, chat and shared replays would go too. Ratings and statistics stay.\n"
                "Nothing was deleted. Add --yes to delete them for good."
            )

    def _delete(self, before: datetime) -> int:
        deleted = 0
        try:
            for count in services.delete(before):
                deleted += count
                if deleted % _TELL_EVERY < count:
                    self.stdout.write(f"{_games(deleted)} so far.")
        except OUTAGES as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(
                f"Stopped after {_games(deleted)}. Run it again for the rest. The cause: {cause}"
            ) from None
        return deleted


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text.strip())
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise CommandError(f"{text!r} is not a date. Write it like 2025-01-31.") from None


def _games(count: int) -> str:
    return f"{count:,} game{pluralize(count)}"
