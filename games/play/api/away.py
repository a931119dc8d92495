"""Time away."""

from contextlib import suppress
from datetime import date, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from accounts.api.me import Away
from accounts.limits import Rate
from accounts.profile.away import describe
from config import clock
from config.api.endpoint import endpoint, reply
from config.api.fields import Input, Moment, Shape
from config.api.schema.operations import days_ahead
from games.api.base import PlayerView
from games.play import away

_LAST_DAY = date(9999, 12, 30)  # Its end can be told in every time zone.


class MomentOrDay(Moment):
    def to_internal_value(self, value: Any) -> Any:
        with suppress(ValueError):
            return min(date.fromisoformat(str(value).strip()), _LAST_DAY)
        return super().to_internal_value(value)


class Absence(Input):
    until = MomentOrDay(help_text="When you will be back. A date means its end in your `timezone`.")


class PlannedAbsence(Input):
    until = MomentOrDay(required=False, help_text="Without it, the end of your present absence.")


class EndingGame(Shape):
    id = serializers.UUIDField()
    ends_at = serializers.DateTimeField()
    rated = serializers.BooleanField()
    opponents = serializers.ListField(child=serializers.CharField(), help_text="Usernames.")


class EndingGames(Shape):
    games_ending = EndingGame(
        many=True, help_text="Your games that their time limit ends by then, soonest first."
    )


class AwayWithGames(Away, EndingGames):
    """An absence, and the games that will not wait for its end."""


class AwayView(PlayerView):
    @endpoint(
        "check_absence",
        "The games that would end during an absence",
        query=PlannedAbsence,
        replies={200: EndingGames},
        scope="read",
    )
    def get(self, request: Request) -> HttpResponse:
        """A time limit does not wait for anyone: the server plays such a game out, and it counts.
        Ask this before you go away. It changes nothing."""
        until = self._moment(self.query.get("until") or self.user.away_until or clock.now())
        return reply({"games_ending": away.games_ending(self.user.pk, until)})

    @endpoint(
        "go_away",
        "Start an absence, or change when it ends",
        body=Absence,
        replies={200: AwayWithGames},
        example={"until": days_ahead(7)},
    )
    def post(self, request: Request) -> HttpResponse:
        """In games with a clock of an hour or more, your clock stands still until then; if such a
        game has a time limit, your turns time out but count for no forfeit. You may still move.
        `until` must be within your allowance, which `me/` shows as `away.seconds_left`."""
        self.spend(Rate.AWAY)
        until = self._moment(self.body["until"])
        absence = describe(away.go(self.user.pk, until))
        return reply(absence | {"games_ending": away.games_ending(self.user.pk, until)})

    @endpoint("come_back", "End your absence", replies={204: None})
    def delete(self, request: Request) -> HttpResponse:
        """Your clocks run again, each with the time that it had left. The absence uses what it
        took, and at least a day. If you are not away, nothing changes."""
        away.come_back(self.user.pk)
        return reply()

    def _moment(self, until: date) -> datetime:
        if isinstance(until, datetime):
            return until
        return datetime.combine(until, time.max, ZoneInfo(self.user.timezone))
