"""Retired usernames."""

from django.db import models

from accounts.digests import new_secret


class NameKey(models.Model):
    """The one key of retired names' digests. SECRET_KEY would not do: servers may differ in it."""

    secret = models.CharField(max_length=48, default=new_secret)

    class Meta:
        default_permissions = ()


class RetiredName(models.Model):
    """A name that nobody may register again."""

    digest = models.CharField(max_length=64, primary_key=True)
    # Whoever may still log in by it: a renamed player, until they choose another.
    owner = models.ForeignKey(
        "accounts.User", models.PROTECT, null=True, related_name="retired_names"
    )

    class Meta:
        default_permissions = ()
