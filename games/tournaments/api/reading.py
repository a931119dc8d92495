"""Reading a tournament's preview, its games, and its standings as a spreadsheet."""

import csv
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request

from accounts import limits
from accounts.api.base import AddressedView
from accounts.limits import Rate
from config.api.endpoint import endpoint, reply
from config.api.fields import Count, Input
from config.api.paging import PageQuery, paginate
from config.api.schema.operations import page_of
from games.api.shapes import Game
from games.history.api.spreadsheet import cell
from games.lobby import lists
from games.tournaments import projections, selectors, snapshots
from games.tournaments.api import shapes
from games.tournaments.api.base import BaseView, TournamentCode
from games.tournaments.models import Tournament

_COLUMNS = ("rank", "username", "state", "points", "games", "opponents_points", "card_points")


class StageQuery(PageQuery, TournamentCode):
    stage = Count(1, Tournament.MAX_STAGES, required=False)


class LinkCode(Input):
    invite_code = serializers.CharField(
        max_length=100, default="", allow_blank=True, help_text="For a private one."
    )


class PreviewView(AddressedView):
    @endpoint(
        "preview_tournament",
        "What a link to a tournament leads to",
        query=LinkCode,
        replies={200: shapes.TournamentPreview},
        refuses="not_found",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """It needs no token, and answers to the right code also once entry has closed."""
        limits.spend(Rate.PREVIEW, self.address)
        return reply(projections.preview(selectors.linked(id, self.query["invite_code"])))


class GamesView(BaseView):
    @endpoint(
        "list_tournament_games",
        "A tournament's games, stage by stage",
        query=StageQuery,
        replies={200: page_of(Game)},
        refuses="not_found",
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """Within a stage, the leaders' tables come first. Each game is shown as you may see it."""
        tournament = selectors.visible(id, self.user.pk, self.query["invite_code"])
        found = selectors.games(tournament, self.query.get("stage"))
        page, next_url = paginate(request, self.query, found, "stage", "created_at", "id")
        views = lists.views([game.pk for game in page], self.user.pk)
        return reply({"results": views, "next": next_url})


class StandingsCsvView(BaseView):
    @endpoint(
        "get_tournament_standings_as_csv",
        "A tournament's standings as a spreadsheet",
        query=TournamentCode,
        replies={(200, "text/csv"): OpenApiTypes.STR},
        refuses="not_found",
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """`byes` is their number, `adjustment` the sum of the organiser's corrections, which is
        part of `points`, and `reasons` the reasons for those. Text that a spreadsheet would take
        for a formula, a number or a date begins with `'`."""
        self.spend(Rate.CSV)
        selectors.visible(id, self.user.pk, self.query["invite_code"])
        response = HttpResponse(content_type="text/csv; charset=utf-8")
        response["Content-Disposition"] = 'attachment; filename="crazy-eights-standings.csv"'
        writer = csv.writer(response)
        writer.writerow([*_COLUMNS, "byes", "adjustment", "reasons", "display_name"])
        for line in snapshots.latest(id).standings():
            made = line["adjustments"]
            reasons = "; ".join(each["reason"] for each in made if each["reason"])
            more = len(line["byes"]), sum(each["points"] for each in made), reasons
            writer.writerow(
                map(_cell, [*(line[name] for name in _COLUMNS), *more, line["display_name"]])
            )
        return response


def _cell(value: object) -> object:
    return f"{round(value, 4):g}" if isinstance(value, float) else cell(value)
