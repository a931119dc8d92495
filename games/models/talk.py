"""What players write: table chat, and reports to the moderators."""

from django.conf import settings
from django.db import models

from games.models.game import Game


class ChatMessage(models.Model):
    MAX_LENGTH = 500

    game = models.ForeignKey(Game, models.PROTECT, related_name="chat", db_index=False)
    number = models.IntegerField()  # From 1 in each game, with no gaps.
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    seat = models.SmallIntegerField()
    text = models.TextField()
    hidden = models.BooleanField(default=False)
    at = models.DateTimeField()

    class Meta:
        default_permissions = ["view"]
        permissions = [("hide_chatmessage", "Can hide a chat message")]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="chat_number_once")]

    def __str__(self) -> str:
        return f"Message {self.number}"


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
    created_at = models.DateTimeField()

    status = models.CharField(max_length=9, choices=ReportStatus, default=ReportStatus.OPEN)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ["view"]
        permissions = [("close_report", "Can resolve and dismiss a report")]
        indexes = [models.Index(fields=["status", "id"], name="report_queue")]

    def __str__(self) -> str:
        return f"Report {self.pk}"
