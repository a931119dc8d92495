"""Listing, making and lifting blocks."""

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from accounts.api.base import AccountView
from accounts.profile import blocks
from config.api.endpoint import endpoint, reply
from config.api.fields import Input, Shape
from config.api.paging import PageQuery, paginate
from config.api.schema.operations import page_of
from games.api.fields import PlayerName
from games.lobby import blocking


class BlockRequest(Input):
    username = PlayerName()


class BlockedPlayer(Shape):
    username = serializers.CharField()
    created_at = serializers.DateTimeField()


class BlocksView(AccountView):
    @endpoint(
        "list_blocks",
        "The players you block, newest first",
        query=PageQuery,
        replies={200: page_of(BlockedPlayer)},
        scope="read",
    )
    def get(self, request: Request) -> HttpResponse:
        """Nobody can list who blocks them."""
        page, next_ = paginate(request, self.query, blocks.made_by(self.user), "-id")
        return reply({"results": [blocks.describe(block) for block in page], "next": next_})

    @endpoint(
        "block",
        "Block a player: no invitations, chat or new tables together",
        body=BlockRequest,
        replies={201: BlockedPlayer, 200: BlockedPlayer},
        refuses="too_many_blocks",
        example={"username": "ben"},
    )
    def post(self, request: Request) -> HttpResponse:
        """Invitations between you are withdrawn, and running games play on. The reply is 200 if
        you had blocked them already."""
        block, new = blocking.block(self.user, self.body["username"])
        return reply(blocks.describe(block), 201 if new else 200)


class BlockView(AccountView):
    @endpoint("unblock", "Stop blocking a player", replies={204: None}, refuses="not_found")
    def delete(self, request: Request, username: str) -> HttpResponse:
        """It does no harm to send this for a player whom you do not block."""
        blocks.unblock(self.user, username)
        return reply()
