"""The `webhooks` of the OpenAPI schema: what this server sends to a `standard` webhook."""

from typing import Any

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.plumbing import build_mocked_view
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s

from accounts.outbox import Event
from config.api.fields import Shape
from config.api.schema.components import Json

_HEADERS = {
    "webhook-id": "The same in every attempt at one delivery.",
    "webhook-timestamp": "When this attempt was made, in seconds since 1970.",
    "webhook-signature": "Check it with the webhook's secret, as Standard Webhooks 1.0 says.",
}


class NotificationData(Shape):
    game = s.UUIDField(allow_null=True, help_text="Null if it is about no game, as a test is.")
    version = s.IntegerField(allow_null=True, help_text="The game's, when it happened.")
    username = s.CharField(help_text="Whose webhook this is.")
    deadline = s.DateTimeField(allow_null=True, help_text="Null unless the game waits on you.")
    url = s.URLField(help_text="Its page in the web client.")
    tournament = s.UUIDField(required=False, help_text="In a tournament's news and announcements.")
    club = s.UUIDField(required=False, help_text="In news of a club that you are in.")
    text = s.CharField(
        required=False,
        help_text="What happened, for people to read, in `tournament`, `announcement`, `club` and "
        "`club_table`. It may quote someone, and is never markup.",
    )


class Notification(Shape):
    """The body of a `standard` webhook's delivery. It never holds a card."""

    type = s.CharField(help_text=f"A NotificationKind ({', '.join(Event)}), or `test`.")
    timestamp = s.DateTimeField(help_text="When it happened.")
    data = NotificationData()  # type: ignore[assignment]


_REPLIES = {
    "2XX": "Delivered.",
    "410": "The webhook is switched off.",
    "default": "It is sent again later, honouring `Retry-After`.",
}


def add_webhooks(result: Json, generator: SchemaGenerator, **_: Any) -> Json:
    """Adds the webhooks to the schema. drf-spectacular's own `WEBHOOKS` leaves out the headers."""
    view = build_mocked_view("POST", "/", extend_schema(), generator.registry)
    header = {"in": "header", "required": True, "schema": {"type": "string"}}
    body = {"schema": view.schema.reference(Notification)}
    delivery = {
        "operationId": "receive_notification",
        "summary": "Something has happened in one of your games, tournaments or clubs",
        "description": "It may come late, or twice, so read the game before you act on it.",
        "parameters": [header | {"name": n, "description": told} for n, told in _HEADERS.items()],
        "requestBody": {"required": True, "content": {"application/json": body}},
        "responses": {status: {"description": told} for status, told in _REPLIES.items()},
    }
    webhooks = {"notification": {"post": delivery}}
    return result | {"webhooks": webhooks, "components": generator.registry.build({})}
