"""What the views of clubs share."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework import serializers

from config.api.endpoint import reply
from config.api.fields import Input
from games.api.base import PlayerView
from games.clubs import projections, selectors

AS_ADMIN = "not_found not_admin"


class ClubCode(Input):
    invite_code = serializers.CharField(
        max_length=100, default="", allow_blank=True, help_text="Needed unless you are a member."
    )


class BaseView(PlayerView):
    def current(self, id: UUID, invite_code: str = "") -> HttpResponse:
        """The club as the caller may see it."""
        if you := selectors.with_clubs(selectors.memberships(self.user.pk).filter(club=id)).first():
            return reply(projections.own_view(you))
        club = selectors.linked(id, invite_code)
        return reply(projections.club_view(club, selectors.members(id).count(), None))
