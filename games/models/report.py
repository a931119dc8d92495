"""What a player tells the moderators about another player, a game or a message."""

from django.conf import settings
from django.db import models

from games.models.chat import ChatMessage
from games.models.game import Game


class ReportStatus(models.TextChoices):
    OPEN = "open"
    RESOLVED = "resolved"
    DISMISSED = "dismissed"


class Report(models.Model):
    MAX_LENGTH = 1000

    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    reason = models.TextField()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="reports_against"
    )
    game = models.ForeignKey(Game, models.PROTECT, null=True, related_name="reports")
    message = models.ForeignKey(ChatMessage, models.PROTECT, null=True, related_name="reports")
    # What else it is about, as the audit log would name it: "post:12". `player` wrote that.
    subject = models.CharField(max_length=64, blank=True, db_default="")
    created_at = models.DateTimeField()

    status = models.CharField(max_length=9, choices=ReportStatus, default=ReportStatus.OPEN)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ["view"]
        permissions = [("close_report", "Can resolve and dismiss a report")]
        indexes = [models.Index(fields=["status", "id"], name="report_queue")]

    def __str__(self) -> str:
        return f"Report {self.pk}"
