"""The audit log."""

from django.db import models
from django.utils import timezone


class AuditEntry(models.Model):
    """What a moderator did. It holds ids and no names, so deleting an account rewrites nothing."""

    # Null for an operator at the command line.
    actor = models.ForeignKey(
        "accounts.User", models.PROTECT, null=True, blank=True, related_name="audit_actions"
    )
    action = models.CharField(max_length=40)
    user = models.ForeignKey(
        "accounts.User", models.PROTECT, null=True, blank=True, related_name="audit_entries"
    )
    subject = models.CharField(max_length=200, blank=True, db_index=True)
    reason = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ("view",)
        verbose_name_plural = "audit log"
