"""Time away."""

from contextlib import suppress
from datetime import date, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from django.http import HttpResponse
from rest_framework.request import Request

from accounts.api.me import Away
from accounts.limits import Rate
from accounts.profile.away import describe
from config.api.endpoint import endpoint, reply
from config.api.fields import Input, Moment
from config.api.schema.operations import days_ahead
from games.api.base import PlayerView
from games.play import away


class MomentOrDay(Moment):
    def to_internal_value(self, value: Any) -> Any:
        with suppress(ValueError):
            return date.fromisoformat(str(value).strip())
        return super().to_internal_value(value)


class Absence(Input):
    until = MomentOrDay(help_text="When you will be back. A date means its end in your `timezone`.")


class AwayView(PlayerView):
    @endpoint(
        "go_away",
        "Start an absence, or change when it ends",
        body=Absence,
        replies={200: Away},
        example={"until": days_ahead(7)},
    )
    def post(self, request: Request) -> HttpResponse:
        """In games with a clock of an hour or more, your clock stands still until then; if such a
        game has a time limit, your turns time out but count for no forfeit. You may still move.
        `until` must be within your allowance, which `me/` shows as `away.seconds_left`."""
        self.spend(Rate.AWAY)
        until = self.body["until"]
        if not isinstance(until, datetime):
            until = datetime.combine(until, time.max, ZoneInfo(self.user.timezone))
        return reply(describe(away.go(self.user.pk, until)))

    @endpoint("come_back", "End your absence", replies={204: None})
    def delete(self, request: Request) -> HttpResponse:
        """Your clocks run again, each with the time that it had left. The absence uses what it
        took, and at least a day. If you are not away, nothing changes."""
        away.come_back(self.user.pk)
        return reply()
