"""Reading one game."""

import hashlib
from uuid import UUID

from django.http import HttpResponse, HttpResponseNotModified
from django.utils.http import parse_etags
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from config.api.endpoint import endpoint
from games.api import shapes
from games.api.base import PlayerView
from games.api.fields import WithInviteCode
from games.play import tables


class GameView(PlayerView):
    @endpoint(
        "get_game",
        "A game, as you may see it",
        query=WithInviteCode,
        headers=[OpenApiParameter("If-None-Match", str, OpenApiParameter.HEADER)],
        replies={200: shapes.Game, 304: None},
        refuses="not_found",
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """It shows your own hand and, on your turn, your legal moves. Of the other hands it shows
        only the size. Send the `ETag` back as `If-None-Match` to get 304 while nothing has
        changed."""
        response = self.show(tables.visible(id, self.user.pk, self.query["invite_code"]))
        # Of the reply and not the version: a name or a deadline can change with no log entry.
        etag = f'"{hashlib.sha256(response.content).hexdigest()[:32]}"'
        cached = parse_etags(request._request.META.get("HTTP_IF_NONE_MATCH", ""))
        if {etag, f"W/{etag}", "*"}.intersection(cached):
            response = HttpResponseNotModified()
        response["ETag"] = etag
        return response
