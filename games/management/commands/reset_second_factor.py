"""Removes the second factor of someone who has lost it."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from accounts.auth import second_factor
from accounts.models import User
from games.moderation import guards


class Command(BaseCommand):
    help = "Remove the second factor of a member of staff who has lost it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the username of an existing account")
        parser.add_argument("--reason", default="Reset by the operator.", help="for the audit log")

    def handle(self, *args: Any, **options: Any) -> None:
        user = User.objects.named(options["name"])
        if user is None:
            raise CommandError(f"There is no account named {options['name']!r}.")
        try:
            removed = second_factor.remove(user, None, guards.stated(options["reason"]))
        except guards.Refused as refusal:
            raise CommandError(str(refusal)) from None
        self.stdout.write(
            f"The second factor of {user} is removed. They can set up another in the admin."
            if removed
            else f"Nothing changed. {user} has no second factor."
        )
