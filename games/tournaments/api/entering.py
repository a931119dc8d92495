"""Joining a tournament, and leaving it."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from accounts.limits import Rate
from config.api.endpoint import endpoint, reply
from config.api.fields import Input
from config.api.idempotency import KEYED
from games.tournaments import entering
from games.tournaments.api import shapes
from games.tournaments.api.base import BaseView, TournamentCode


class Leaving(Input):
    after_game = serializers.BooleanField(
        default=False, help_text="Play your running game to its end, and leave only later stages."
    )


class JoinView(BaseView):
    @endpoint(
        "join_tournament",
        "Enter a tournament",
        body=TournamentCode,
        headers=KEYED,
        replies={200: shapes.Tournament},
        refuses="not_found guest removed blocked tournament_not_waiting tournament_full "
        "too_many_tournaments idempotency_key_reused",
        scope="play",
        example={"invite_code": ""},
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """Your games then appear in `me/games/`, already dealt. Joining again changes nothing.
        After the start it needs `late_entry`, and you are paired from the next stage."""
        self.spend(Rate.ENTER)
        entering.join(id, self.user.pk, self.body["invite_code"], self.key)
        return self.current(id, self.body["invite_code"])


class LeaveView(BaseView):
    @endpoint(
        "leave_tournament",
        "Leave a tournament",
        body=Leaving,
        headers=KEYED,
        replies={204: None},
        refuses="not_found not_entered tournament_over idempotency_key_reused",
        scope="play",
        example={"after_game": True},
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """After the start this resigns your running game, and you are not paired again. Your
        points stay, but you rank below all who stayed. Within five minutes of a deal, and before
        you have moved, it costs no rating, once in 30 days."""
        self.spend(Rate.ENTER)
        entering.leave(id, self.user.pk, self.key, after_game=self.body["after_game"])
        return reply()
