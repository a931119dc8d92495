"""Webhooks and push subscriptions, and what is sent to them."""

from uuid import uuid4

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models import Q

from config import clock


class ReceiverManager(models.Manager["Receiver"]):
    def live(self) -> models.QuerySet["Receiver"]:
        """The receivers that have not ended with their token."""
        return self.filter(Q(token=None) | Q(token__expires_at__gt=clock.now()))


class Receiver(models.Model):
    """An address that takes an account's notices: a webhook, or a browser's push subscription."""

    class Format(models.TextChoices):
        STANDARD = "standard"
        DISCORD = "discord"
        SLACK = "slack"
        PUSH = "push"

    user = models.ForeignKey("accounts.User", models.PROTECT, related_name="receivers")
    # No constraint, so that revoking a token never fails for a webhook made in the same moment.
    token = models.ForeignKey(
        "accounts.Token", models.CASCADE, null=True, related_name="+", db_constraint=False
    )
    format = models.CharField(max_length=8, choices=Format)
    url = models.TextField()
    events = models.JSONField()
    # Signs a webhook's deliveries. With `public_key`, it encrypts a push.
    secret = models.CharField(max_length=64, editable=False)
    public_key = models.CharField(max_length=88, blank=True)
    name = models.CharField(max_length=60, blank=True)
    created_at = models.DateTimeField(default=clock.now)
    # A digest of the Idempotency-Key that it was made with.
    key = models.CharField(max_length=64, blank=True, editable=False)

    active = models.BooleanField(default=True)
    failures = models.PositiveIntegerField(default=0)  # In a row.
    failing_since = models.DateTimeField(null=True)
    # Nothing is sent to it before this: a worker's lease, or the wait that it asked for.
    free_at = models.DateTimeField(default=clock.now)

    objects = ReceiverManager()

    class Meta:
        default_permissions = ()


class Delivery(models.Model):
    """A notice for one receiver. It has no text until it is sent, and stays a while afterwards."""

    class State(models.TextChoices):
        PENDING = "pending"
        DELIVERED = "delivered"
        FAILED = "failed"
        DROPPED = "dropped"

    # No constraint, so that a move neither waits for a receiver nor fails when it is deleted. A
    # deleted receiver's deliveries are never sent, and are purged with the other old ones.
    receiver = models.ForeignKey(
        Receiver, models.DO_NOTHING, related_name="deliveries", db_constraint=False
    )
    message_id = models.UUIDField(default=uuid4)
    kind = models.CharField(max_length=40)
    context = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    created_at = models.DateTimeField(default=clock.now)
    due_at = models.DateTimeField(null=True, default=clock.now)  # Null unless it is pending.
    state = models.CharField(max_length=9, choices=State, default=State.PENDING)
    attempts = models.PositiveSmallIntegerField(default=0)
    attempted_at = models.DateTimeField(null=True)
    status = models.PositiveSmallIntegerField(null=True)  # Of the last HTTP reply.
    outcome = models.CharField(max_length=200, blank=True)

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(
                fields=["receiver", "due_at"],
                condition=Q(due_at__isnull=False),
                name="delivery_pending",
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} delivery {self.pk}"

    @property
    def public_id(self) -> str:
        return f"msg_{self.message_id.hex}"


class PushKey(models.Model):
    """The one key with which every server signs pushes. Subscriptions are bound to it."""

    pem = models.TextField(editable=False)

    class Meta:
        default_permissions = ()
