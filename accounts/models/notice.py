"""Messages that wait for a player to read them."""

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone


class Notice(models.Model):
    """A word from a moderator, a tournament or a club, kept for one player. It names nobody."""

    class Kind(models.TextChoices):
        WARNING = "warning"
        RENAMED = "renamed"
        MUTED = "muted"
        SUSPENDED = "suspended"
        LIFTED = "lifted"
        APPEAL_GRANTED = "appeal_granted"
        APPEAL_REFUSED = "appeal_refused"
        REPORT_RESOLVED = "report_resolved"
        REPORT_DISMISSED = "report_dismissed"
        GAME_VOIDED = "game_voided"
        TOURNAMENT = "tournament"
        CLUB = "club"

    user = models.ForeignKey("accounts.User", models.PROTECT, related_name="notices")
    kind = models.CharField(max_length=20, choices=Kind)
    # A notice has either: a message id, or what its kind's sentences need, such as a time.
    text = models.TextField()
    facts = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    reason = models.TextField(blank=True)  # In a moderator's own words.
    game_id = models.UUIDField(null=True)
    tournament_id = models.UUIDField(null=True)
    at = models.DateTimeField(default=timezone.now)
    acknowledged_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
