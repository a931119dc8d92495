"""Sanctions, and appeals against them."""

from datetime import datetime

from django.db import models
from django.db.models import Q
from django.utils import timezone


class Sanction(models.Model):
    """One measure against a player. The account's own columns copy the mute and the suspension in
    force, since every request reads those."""

    class Kind(models.TextChoices):
        WARNING = "warning"
        MUTE = "mute"
        SUSPENSION = "suspension"
        RENAME = "rename"

    user = models.ForeignKey("accounts.User", models.PROTECT, related_name="sanctions")
    kind = models.CharField(max_length=10, choices=Kind)
    by = models.ForeignKey(
        "accounts.User", models.PROTECT, null=True, related_name="+", db_index=False
    )
    reason = models.TextField(blank=True)
    reason_shown = models.BooleanField(default=True)  # To the player.
    at = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField(null=True)  # Null if it does not run out.
    # When it was lifted or replaced, or the renamed player chose a name.
    ended_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    @property
    def has_term(self) -> bool:
        return self.kind in WITH_TERM

    def outlasts(self, until: datetime | None) -> bool:
        """Whether a term that ends then, or never, would be shorter than this one."""
        return until is not None and (self.until is None or self.until > until)


WITH_TERM = (Sanction.Kind.SUSPENSION, Sanction.Kind.MUTE)


class Appeal(models.Model):
    MAX_LENGTH = 2000

    class Status(models.TextChoices):
        OPEN = "open"
        GRANTED = "granted"
        REFUSED = "refused"
        LAPSED = "lapsed"  # The sanction ended before anyone decided.

    sanction = models.OneToOneField(Sanction, models.CASCADE, related_name="appeal")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    status = models.CharField(max_length=7, choices=Status, default=Status.OPEN)
    answer = models.TextField(blank=True)
    decided_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["id"], name="appeal_queue", condition=Q(status="open"))]

    def __str__(self) -> str:
        return f"Appeal {self.pk}"
