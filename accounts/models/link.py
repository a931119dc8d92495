"""One-time links."""

from django.db import models


class Link(models.Model):
    """A one-time token that reaches its owner by mail, from an administrator, or on screen."""

    class Purpose(models.TextChoices):
        RESET = "reset"
        CONFIRM = "confirm"
        ENTER = "enter"

    user = models.ForeignKey("accounts.User", models.PROTECT, related_name="links")
    purpose = models.CharField(max_length=20, choices=Purpose)
    digest = models.CharField(max_length=64, editable=False)
    # The link works only while the account still has this address.
    email = models.EmailField(blank=True)
    # A confirmation's link is kept once used, so that a second click can be told that all is well.
    used = models.BooleanField(default=False, db_default=False)
    # The login that made it for another device. The link ends with it.
    made_with = models.ForeignKey("accounts.Token", models.CASCADE, null=True, related_name="+")
    # The page of the web client that its owner was on the way to.
    next = models.CharField(max_length=200, blank=True, db_default="")
    expires_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["digest"], name="link_digest")]
