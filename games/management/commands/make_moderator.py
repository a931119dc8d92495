"""Gives an account a moderator's rights, or takes them away."""

from argparse import ArgumentParser, BooleanOptionalAction
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from accounts.models import User
from games.moderation import guards
from games.moderation.services import rights


class Command(BaseCommand):
    help = "Add an account to the Moderators group, or take its rights away."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the username of an existing account")
        choice = parser.add_mutually_exclusive_group()
        choice.add_argument(
            "--see-hidden-cards",
            action=BooleanOptionalAction,
            help="grant, or take back, the permission to look at the hands of a live game",
        )
        choice.add_argument(
            "--remove", action="store_true", help="take away every group and permission"
        )
        parser.add_argument("--reason", default="Set by the operator.", help="for the audit log")

    def handle(self, *args: Any, **options: Any) -> None:
        user = User.objects.named(options["name"])
        if user is None:
            raise CommandError(f"There is no account named {options['name']!r}. Register it first.")
        reason, look = options["reason"], options["see_hidden_cards"]
        try:
            if options["remove"]:
                changed = rights.remove(user.pk, reason)
            else:
                changed = rights.appoint(user.pk, reason, see_hidden_cards=look)
        except guards.Refused as refusal:
            raise CommandError(str(refusal)) from None
        standing = _standing(User.objects.get(pk=user.pk))
        self.stdout.write(standing if changed else f"Nothing changed. {standing}")


def _standing(user: User) -> str:
    if user.is_superuser:
        return f"{user} is an administrator, and has every permission whatever their groups."
    if not user.is_staff:
        return f"{user} is not a moderator."
    if user.suspended:
        return f"{user} is a moderator, but cannot log in while suspended."
    if not user.has_usable_password():
        cure = f"eights manage changepassword {user}"
        return f"{user} is a moderator, but cannot log in without a password. Set one: {cure}"
    may = "may" if guards.may(user, guards.SEE_HIDDEN_CARDS) else "may not"
    return f"{user} is a moderator, logs in at /admin/, and {may} look at hidden cards."
