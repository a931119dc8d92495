"""`createsuperuser`, with the e-mail address optional."""

from typing import Any

from django.contrib.auth.management.commands import createsuperuser


class Command(createsuperuser.Command):
    """Django's own, except that `--noinput` does not insist on an e-mail address."""

    def handle(self, *args: Any, **options: Any) -> Any:
        if not options["interactive"]:
            options["email"] = options["email"] or ""
        return super().handle(*args, **options)
