"""Changes to all of an account's games that are not yet done."""

from django.conf import settings
from django.db import models


class Backlog(models.Model):
    """Says that some of an account's open games have yet to follow a change to the account."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    task = models.CharField(max_length=16)
    due_at = models.DateTimeField()  # When the worker may take it up.

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["user", "task"], name="backlog_task_once")]
