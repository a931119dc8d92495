"""What `accounts.notify.throttle` counts."""

from django.db import models

from config import clock


class Nudge(models.Model):
    """An unanswered notification, such as an invitation, counted against whoever caused it."""

    sender = models.ForeignKey("accounts.User", models.PROTECT, related_name="nudges_sent")
    recipient = models.ForeignKey("accounts.User", models.PROTECT, related_name="nudges")
    topic = models.UUIDField()
    at = models.DateTimeField(default=clock.now)

    class Meta:
        default_permissions = ()
