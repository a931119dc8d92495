"""Getting people to a table."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from accounts.limits import Rate
from config.api.endpoint import endpoint, reply
from config.api.fields import Choice, Input
from config.api.idempotency import KEYED
from games.api import shapes
from games.api.base import PlayerView
from games.api.fields import Entropy, PlayerName, WithInviteCode
from games.bots.levels import Level
from games.lobby import rematch, services

_AS_HOST = "not_found not_host game_not_waiting"


class Joining(WithInviteCode):
    entropy = Entropy()


class Starting(Input):
    level = Choice(Level, default=Level.MEDIUM, help_text="Of the bots that fill the table.")
    entropy = Entropy()


class Rematch(Input):
    entropy = Entropy()


class Invitation(Input):
    username = PlayerName()


class Occupant(Input):
    username = PlayerName(required=False, help_text="Refuse if someone else has the seat.")
    bot = serializers.BooleanField(
        default=False, help_text="Refuse unless one of the server's bots has the seat."
    )


class JoinView(PlayerView):
    @endpoint(
        "join_game",
        "Take your held seat or the lowest open one; the last to sit starts the game",
        body=Joining,
        headers=KEYED,
        replies={200: shapes.Game},
        refuses="not_found guest blocked removed game_full game_not_waiting too_many_games "
        "idempotency_key_reused",
        scope="play",
        example={"entropy": "k3Jd9x"},
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """A private table needs its `invite_code`, unless a seat is held for you. If you are seated
        already, nothing changes."""
        self.spend(Rate.SEATING)
        return self.show(services.join(id, self.user, **self.body, key=self.key))


class LeaveView(PlayerView):
    @endpoint(
        "leave_game",
        "Before the start, free your seat or decline",
        headers=KEYED,
        replies={204: None},
        refuses="not_found not_seated game_not_waiting",
        scope="play",
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """You may join again while a seat is open. To give up a game that has started, resign.

        If the host leaves a public table with no invitation, the first of the others to have sat
        down becomes its host. Any other table is aborted when its host leaves."""
        self.spend(Rate.SEATING)
        services.leave(id, self.user.pk, self.key)
        return reply()


class StartView(PlayerView):
    @endpoint(
        "start_game",
        "As host, fill the open and held seats with bots",
        body=Starting,
        headers=KEYED,
        replies={200: shapes.Game},
        refuses=f"{_AS_HOST} rated_needs_people idempotency_key_reused",
        scope="play",
        example={"level": "medium"},
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """The cards are dealt at once. A guest who has not yet taken their held seat loses it. A
        rated game cannot be started this way."""
        return self.show(services.start(id, self.user.pk, **self.body, key=self.key))


class InvitationsView(PlayerView):
    @endpoint(
        "invite",
        "As host, hold the lowest open seat for a player",
        body=Invitation,
        headers=KEYED,
        replies={200: shapes.Game},
        refuses=f"{_AS_HOST} guest blocked game_full idempotency_key_reused",
        scope="play",
        example={"username": "ben"},
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """The player is told, and can then see the table, join it or decline. Inviting someone whom
        you removed lets them back in."""
        self.spend(Rate.INVITE)
        return self.show(services.invite(id, self.user.pk, self.body["username"], self.key))


class SeatView(PlayerView):
    @endpoint(
        "free_seat",
        "As host, remove a player, an invitation or a bot before the start",
        query=Occupant,
        replies={200: shapes.Game},
        refuses=f"{_AS_HOST} seat_changed",
        scope="play",
    )
    def delete(self, request: Request, id: UUID, seat: int) -> HttpResponse:
        """Whoever is removed cannot join again unless you invite them. Give `username`, or
        `bot=true` for a bot, so that a request that arrives late cannot remove someone who has
        taken the seat since."""
        return self.show(services.remove(id, self.user.pk, seat, **self.query))


class RematchView(PlayerView):
    @endpoint(
        "rematch",
        "Open the same table again (201), or join the one that another player opened (200)",
        body=Rematch,
        headers=KEYED,
        replies={200: shapes.Game, 201: shapes.Game},
        refuses="not_found not_seated blocked removed game_not_over game_not_waiting game_full "
        "too_many_games idempotency_key_reused",
        scope="play",
        example={"entropy": "k3Jd9x"},
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """The new table is private, has the same rules, clock, limits and bots, and holds a seat
        for each of the others who can come. The old game's `rematch_id` leads to it."""
        self.spend(Rate.CREATE_GAME)
        table, opened = rematch.rematch(id, self.user, self.body["entropy"], self.key)
        return self.show(table, 201 if opened else 200)
