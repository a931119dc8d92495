"""The routes with which an organiser runs a tournament and puts it right."""

from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from accounts.limits import Rate
from config.api.endpoint import endpoint
from config.api.fields import Input
from config.api.idempotency import KEYED
from games.api.fields import PlayerName
from games.tournaments import corrections, organising
from games.tournaments.api import shapes
from games.tournaments.api.base import AS_ORGANISER, BaseView
from games.tournaments.models import Adjustment
from games.tournaments.scoring import POINT

MOST_POINTS = 100


class NamedEntrant(Input):
    username = PlayerName()


class NewAdjustment(NamedEntrant):
    points = serializers.FloatField(
        min_value=-MOST_POINTS,
        max_value=MOST_POINTS,
        help_text="Negative to take points away. It is rounded to 120ths, so 0.33 is a third.",
    )
    reason = serializers.CharField(max_length=Adjustment.MAX_REASON)

    def validate_points(self, points: float) -> float:
        if not abs(points) * POINT > 0.5:
            raise serializers.ValidationError(
                _("Give some points to add or, if negative, to take.")
            )
        return points

    def validate_reason(self, reason: str) -> str:
        return " ".join(reason.split())


class StartView(BaseView):
    @endpoint(
        "start_tournament",
        "As organiser, start the tournament now",
        headers=KEYED,
        replies={200: shapes.Tournament},
        refuses=f"{AS_ORGANISER} tournament_not_waiting too_few_entrants",
        scope="play",
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """The games of the first stage are dealt before the reply. Only `late_entry` lets anyone
        join afterwards."""
        organising.start(id, self.user.pk, self.key)
        return self.current(id)


class AbortView(BaseView):
    @endpoint(
        "abort_tournament",
        "As organiser, call the tournament off",
        replies={200: shapes.Tournament},
        refuses=f"{AS_ORGANISER} tournament_over",
        scope="play",
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """No further stage is paired. Games that are running play on, and count in the standings.
        It is safe to send again."""
        organising.call_off(id, self.user.pk)
        return self.current(id)


class AdjustmentsView(BaseView):
    @endpoint(
        "adjust_points",
        "As organiser, correct an entrant's points",
        body=NewAdjustment,
        headers=KEYED,
        replies={201: shapes.Tournament},
        refuses=f"{AS_ORGANISER} muted tournament_not_started idempotency_key_reused",
        scope="play",
        example={"username": "ben", "points": 0.5, "reason": "The power failed at his table."},
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """It works after the end too. All who see the standings see it, with its reason. To undo
        one, make another."""
        self.spend(Rate.CORRECT)
        name, points, reason = (self.body[each] for each in ("username", "points", "reason"))
        corrections.adjust(id, self.user.pk, name, round(points * POINT), reason, self.key)
        return self.created(id)


class EntrantsView(BaseView):
    @endpoint(
        "readmit_entrant",
        "As organiser, let a removed or dropped entrant back in",
        body=NamedEntrant,
        headers=KEYED,
        replies={200: shapes.Tournament},
        refuses=f"{AS_ORGANISER} tournament_over tournament_full idempotency_key_reused",
        scope="play",
        example={"username": "ben"},
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """They have a rank again, and are paired from the next stage unless they had left."""
        self.spend(Rate.CORRECT)
        corrections.readmit(id, self.user.pk, self.body["username"], self.key)
        return self.current(id)


class EntrantView(BaseView):
    @endpoint(
        "remove_entrant",
        "As organiser, remove an entrant",
        replies={200: shapes.Tournament},
        refuses=f"{AS_ORGANISER} tournament_over",
        scope="play",
    )
    def delete(self, request: Request, id: UUID, username: str) -> HttpResponse:
        """They cannot join again until you let them back in. After the start, or the end, their
        points stay and their `rank` is null. A running game of theirs plays on."""
        self.spend(Rate.CORRECT)
        corrections.remove(id, self.user.pk, username)
        return self.current(id)
