"""What a table's link shows to someone who has no seat, and perhaps no account."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from accounts import limits
from accounts.api.base import AddressedView
from accounts.api.fields import shown_name
from accounts.limits import Rate
from config.api.endpoint import endpoint, reply
from config.api.fields import Choice, Shape
from games.api import shapes
from games.api.fields import WithInviteCode
from games.lobby import previews


class GamePreview(Shape):
    """Enough of a table to decide whether to join it."""

    state = Choice(
        ["open", "started", "closed"],
        name="EntryState",
        help_text="`open` before the deal, and `closed` once it is over or called off.",
    )
    host = serializers.CharField(allow_null=True)
    host_display_name = shown_name()
    players = serializers.IntegerField()
    open_seats = serializers.IntegerField(help_text="Neither taken nor held for someone.")
    rated = serializers.BooleanField()
    practice = serializers.BooleanField()
    turn_seconds = serializers.IntegerField()
    max_rounds = serializers.IntegerField()
    time_limit_seconds = serializers.IntegerField(allow_null=True)
    rules = shapes.Rules()


class PreviewView(AddressedView):
    @endpoint(
        "preview_game",
        "What a table's link leads to",
        query=WithInviteCode,
        replies={200: GamePreview},
        refuses="not_found",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """It needs no token. A private table needs its `invite_code`, which here goes on working
        after the start. A wrong code is refused just as a game that does not exist."""
        limits.spend(Rate.PREVIEW, self.address)
        return reply(previews.preview(id, self.query["invite_code"]))
