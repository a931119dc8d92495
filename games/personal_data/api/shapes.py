"""An account's export, as the OpenAPI schema describes it."""

from typing import Any

from rest_framework import serializers as s

from accounts.api.me import Me
from accounts.api.tokens import TokenDetails
from accounts.notify.shapes import PushSubscription, Webhook
from config.api.fields import Shape
from games.api.shapes import Entry, Game
from games.history.api.sharing import SharedLink
from games.lobby.api.blocks import BlockedPlayer
from games.ratings.api.players import Profile


class ExportedGame(Game):
    log = Entry(many=True)


class ExportedToken(TokenDetails):
    current = None  # type: ignore[assignment]


class ExportedIdentity(Shape):
    """Who you are to a sign-in provider."""

    issuer = s.CharField()
    subject = s.CharField()
    linked_at = s.DateTimeField()
    lapsed = s.BooleanField(help_text="True if a new password has stopped it working.")


class ExportedSuspension(Shape):
    since = s.DateTimeField()
    until = s.DateTimeField(allow_null=True, help_text="Null if it is for good.")
    reason = s.CharField()


class ExportedAction(Shape):
    """Something that a moderator did to the account."""

    action = s.CharField()
    at = s.DateTimeField()


class ExportedMessage(Shape):
    game = s.UUIDField()
    number = s.IntegerField()
    text = s.CharField()
    at = s.DateTimeField()


class ExportedLink(SharedLink):
    game = s.UUIDField()
    at = s.DateTimeField()


class Export(Me):
    """A part of an export. Only the first has more than `games`, `damaged_games` and `next`."""

    limits = None  # type: ignore[assignment]
    last_login_at = s.DateTimeField(allow_null=True)
    suspension = ExportedSuspension(allow_null=True)
    groups = s.ListField(child=s.CharField())
    profile = Profile()
    tokens = ExportedToken(many=True)
    identities = ExportedIdentity(many=True)
    webhooks = Webhook(many=True)
    push_subscriptions = PushSubscription(many=True)
    blocks = BlockedPlayer(many=True)
    chat = ExportedMessage(many=True)
    moderation = ExportedAction(many=True)
    shared_games = ExportedLink(many=True)
    games = ExportedGame(many=True)
    damaged_games = s.ListField(child=s.UUIDField(), help_text="Games that cannot be read.")
    next = s.URLField(allow_null=True, help_text="The next part, or null on the last.")

    @classmethod
    def include(cls, **fields: Any) -> None:
        """Describes the keys that a later feature adds to the export."""
        cls._declared_fields |= fields

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        for name, field in fields.items():
            field.required = name in ("games", "next")
        return fields
