"""Invitations to the server itself."""

from django.db import models


class ServerInvitation(models.Model):
    """Lets one person make an account, even on a closed server. Using it deletes the row."""

    digest = models.CharField(max_length=64, unique=True, editable=False)
    # Says who invited, when and why.
    entry = models.OneToOneField("accounts.AuditEntry", models.PROTECT, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        verbose_name = "invitation"
