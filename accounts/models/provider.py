"""Who accounts are at the OpenID Connect provider."""

from django.db import models
from django.utils import timezone


class ProviderIdentity(models.Model):
    """An issuer's subject, and the account that it signs in to."""

    user = models.ForeignKey("accounts.User", models.PROTECT, related_name="identities")
    issuer = models.TextField()
    subject = models.CharField(max_length=255)
    linked_at = models.DateTimeField(default=timezone.now)
    made_account = models.BooleanField(default=False, db_default=False)
    # Set by a new password, unless it made the account: whoever knew the old one could link it.
    # The row stays, or its next sign-in would make a second account.
    lapsed = models.BooleanField(default=False, db_default=False)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="identity_has_one_account"),
            models.UniqueConstraint(fields=["user", "issuer"], name="identity_one_per_issuer"),
        ]


class LinkingAttempt(models.Model):
    """A login's wish to link the identity with which its browser comes back from the provider."""

    login = models.OneToOneField("accounts.Token", models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    expires_at = models.DateTimeField()

    class Meta:
        default_permissions = ()


class BarredIdentity(models.Model):
    """The identity of an account that was deleted while it was suspended."""

    digest = models.CharField(max_length=64, primary_key=True)
    until = models.DateTimeField(null=True)  # Null: for good.

    class Meta:
        default_permissions = ()
