"""A link to a game that is over, and what it shows."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from accounts import limits
from accounts.api.base import AddressedView
from accounts.limits import Rate
from config.api.endpoint import endpoint, reply
from config.api.fields import Shape
from config.api.idempotency import KEYED
from games.api.base import PlayerView
from games.history import selectors, sharing
from games.history.api.games import Record


class SharedLink(Shape):
    code = serializers.CharField(allow_null=True, help_text="Null if the game is not shared.")
    url = serializers.URLField(allow_null=True, help_text="A page that replays the game.")


class ShareView(PlayerView):
    @endpoint(
        "get_share",
        "The link to a game of yours, if it has one",
        replies={200: SharedLink},
        refuses="not_found not_seated",
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """Every player of a game can see whether one of them has shared it."""
        return reply(sharing.describe(sharing.link_to(id, self.user.pk)))

    @endpoint(
        "share_game",
        "Make a link to a game that is over (201), or get the one that it has (200)",
        headers=KEYED,
        replies={200: SharedLink, 201: SharedLink},
        refuses="not_found not_seated game_not_over idempotency_key_reused",
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """Whoever has the link sees the players' names and every card, but no chat."""
        self.spend(Rate.SHARE)
        link, made = sharing.share(id, self.user.pk, self.key)
        return reply(sharing.describe(link), 201 if made else 200)

    @endpoint(
        "stop_sharing",
        "End the link to a game of yours",
        replies={204: None},
        refuses="not_found not_seated",
    )
    def delete(self, request: Request, id: UUID) -> HttpResponse:
        """Any of its players may. Sharing the game again makes a different link."""
        sharing.end(id, self.user.pk)
        return reply()


class SharedView(AddressedView):
    @endpoint(
        "get_shared_game", "The record of a shared game", replies={200: Record}, refuses="not_found"
    )
    def get(self, request: Request, code: str) -> HttpResponse:
        """It needs no token. The reply is what `games/{id}/record/` gives to the players."""
        limits.spend(Rate.SHARED, self.address)
        return reply(selectors.record(sharing.shared(code)))
