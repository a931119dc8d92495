"""What the views of tournaments share."""

from uuid import UUID

import orjson
from django.http import HttpResponse, HttpResponseNotModified
from django.utils.http import parse_etags
from rest_framework import serializers

from config.api.endpoint import reply
from config.api.fields import Input
from games.api.base import PlayerView
from games.tournaments import selectors, snapshots

AS_ORGANISER = "not_found not_organiser"


class TournamentCode(Input):
    invite_code = serializers.CharField(
        max_length=100,
        default="",
        allow_blank=True,
        help_text="For a private one that can still be joined.",
    )


class BaseView(PlayerView):
    def current(self, id: UUID, invite_code: str = "", *, standings: bool = True) -> HttpResponse:
        """The tournament as the caller may see it, or 304 for a GET whose copy is current."""
        snapshot, user_id = snapshots.latest(id), self.user.pk
        entry = snapshots.entries(user_id, [id]).get(id)
        if not selectors.open_to(snapshot.tournament, user_id, invite_code):
            if entry is None or snapshot.tournament.club:
                raise selectors.no_such_tournament()
            # Someone who was removed before the start is told so, and nothing of the others.
            standings = standings and not entry.barred
        own = snapshots.own_fields(snapshot.tournament, user_id, entry)
        etag = snapshot.etag(own, standings)
        cached = parse_etags(self.request._request.META.get("HTTP_IF_NONE_MATCH", ""))
        reads = self.request.method in ("GET", "HEAD")
        if reads and {etag, f"W/{etag}", "*"} & set(cached):
            response: HttpResponse = HttpResponseNotModified()
        else:
            lines = orjson.Fragment(snapshot.encoded_standings) if standings else []
            response = reply(snapshot.heading | own | {"standings": lines})
        if reads:
            response["ETag"] = etag
        return response

    def created(self, id: UUID) -> HttpResponse:
        response = self.current(id)
        response.status_code = 201
        response["Location"] = f"/api/v1/tournaments/{id}/"
        return response
