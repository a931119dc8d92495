"""What the routes of webhooks and push take and give."""

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from accounts.models.receiver import Delivery, Receiver
from accounts.outbox import Event
from config.api.fields import Choice, Input, Items, Shape

_FORMATS = [each.value for each in Receiver.Format if each != Receiver.Format.PUSH]
_MAX_URL = 2000


def _event() -> Choice:
    return Choice(Event, name="NotificationKind")


def _chosen_events() -> Items:
    return Items(
        child=_event(),
        default=lambda: list(Event),
        allow_empty=False,
        max_length=20,
        help_text="By default, all.",
    )


class WebhookRequest(Input):
    url = s.CharField(
        max_length=_MAX_URL,
        help_text="`https` at a public address, or in a network that the operator allows.",
    )
    events = _chosen_events()
    format = Choice(_FORMATS, name="WebhookFormat", default="standard")


class PushKeys(Input):
    p256dh = s.CharField(max_length=88, help_text="The browser's public key, in base64url.")
    auth = s.CharField(max_length=24, help_text="Its authentication secret, in base64url.")

    def validate_p256dh(self, text: str) -> str:
        from accounts.notify import push

        if not push.is_browser_key(text):
            raise s.ValidationError(_("Give an uncompressed P-256 point, in base64url."))
        return text

    def validate_auth(self, text: str) -> str:
        from accounts.notify import push

        if not push.is_browser_secret(text):
            raise s.ValidationError(_("Give 16 bytes, in base64url."))
        return text


class PushRequest(Input):
    """A browser's `PushSubscription.toJSON()`, with more if you like."""

    endpoint = s.CharField(max_length=_MAX_URL)
    keys = PushKeys()
    expirationTime = s.FloatField(required=False, allow_null=True, help_text="Ignored.")
    events = _chosen_events()
    name = s.CharField(
        max_length=60, default="", allow_blank=True, help_text="To tell it from your others."
    )

    def validate_name(self, name: str) -> str:
        if not name.isprintable():
            raise s.ValidationError(_("Use one line, with no control characters."))
        return name


class _Receiver(Shape):
    id = s.IntegerField()
    events = s.ListField(child=_event())
    created_at = s.DateTimeField()
    failing_since = s.DateTimeField(allow_null=True, help_text="Null if the last attempt worked.")


class Webhook(_Receiver):
    url = s.CharField()
    format = Choice(_FORMATS, name="WebhookFormat")
    active = s.BooleanField(help_text="False once it was found dead. A test that works revives it.")
    token_id = s.IntegerField(allow_null=True, help_text="The named token that it ends with.")


class NewWebhook(Webhook):
    secret = s.CharField(help_text="Signs `standard` deliveries. Shown this once.")


class PushSubscription(_Receiver):
    endpoint = s.CharField()
    name = s.CharField(allow_blank=True)


class PushServerKey(Shape):
    public_key = s.CharField(help_text="The `applicationServerKey`, in base64url.")


class NotificationDelivery(Shape):
    id = s.CharField(help_text="Its `webhook-id`, the same in every attempt.")
    type = s.CharField(help_text="The kind of notification, or `test`.")
    game = s.UUIDField(allow_null=True)
    state = Choice(Delivery.State.values, name="DeliveryState")
    created_at = s.DateTimeField()
    attempts = s.IntegerField()
    attempted_at = s.DateTimeField(allow_null=True)
    next_attempt_at = s.DateTimeField(allow_null=True, help_text="At the earliest.")
    status = s.IntegerField(allow_null=True, help_text="The HTTP status of the last reply.")
    outcome = s.CharField(allow_null=True, help_text="What last happened, for people to read.")
