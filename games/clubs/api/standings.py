"""A club's standings, a page at a time or as a spreadsheet."""

import csv
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request

from accounts.limits import Rate
from config.api.endpoint import endpoint, reply
from config.api.fields import Input, Moment
from config.api.paging import PageQuery, paginate_list
from config.api.problems import invalid
from config.api.schema.operations import page_of
from games.api.base import PlayerView
from games.clubs import selectors, standings
from games.clubs.api import shapes
from games.history.api.spreadsheet import cell

_COLUMNS = ("rank", "username", "games", "wins", "points", "display_name")


class Period(Input):
    since = Moment(required=False, help_text="Games that finished at or after this time or date.")
    until = Moment(
        required=False, end_of_day=True, help_text="Games that finished by this time or date."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "since" in attrs and "until" in attrs and attrs["until"] < attrs["since"]:
            raise invalid("until", _("That is before `since`. Swap the two."))
        return attrs


class StandingsQuery(PageQuery, Period):
    pass


class PeriodView(PlayerView):
    def lines(self, id: UUID) -> list[standings.Line]:
        selectors.member(id, self.user.pk)
        return standings.of(id, self.query.get("since"), self.query.get("until"))


class StandingsView(PeriodView):
    @endpoint(
        "get_club_standings",
        "A club's standings over any period, best first",
        query=StandingsQuery,
        replies={200: page_of(shapes.ClubStanding)},
        refuses="not_found",
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """They list the members who finished a game of the club in that time, its tournaments'
        included. Practice and voided games count for nothing."""
        lines = self.lines(id)
        page, next_url = paginate_list(request, self.query, lines, lambda line: line.sort_key)
        return reply({"results": [line.view() for line in page], "next": next_url})


class StandingsCsvView(PeriodView):
    @endpoint(
        "get_club_standings_as_csv",
        "A club's standings as a spreadsheet",
        query=Period,
        replies={(200, "text/csv"): OpenApiTypes.STR},
        refuses="not_found",
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """It has no pages. A name that a spreadsheet would take for a formula, a number or a date
        begins with `'`."""
        self.spend(Rate.CSV)
        response = HttpResponse(content_type="text/csv; charset=utf-8")
        response["Content-Disposition"] = 'attachment; filename="crazy-eights-club.csv"'
        writer = csv.writer(response)
        writer.writerow(_COLUMNS)
        for line in self.lines(id):
            view = line.view()
            view["points"] = round(view["points"], 4)
            writer.writerow(cell(view[name]) for name in _COLUMNS)
        return response
