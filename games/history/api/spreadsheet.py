"""A player's games as a file that spreadsheets open."""

import csv
import re
from datetime import datetime

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request

from accounts.limits import Rate
from config.api.endpoint import endpoint
from games.api.base import PlayerView
from games.history import scorebook
from games.history.api.games import MyFilters

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_MISREAD = re.compile(
    r"[^a-z_].*|true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-\d].*",
    re.IGNORECASE | re.DOTALL,
)


class GamesCsvView(PlayerView):
    @endpoint(
        "list_my_games_as_csv",
        "Your games as a spreadsheet, a row each",
        query=MyFilters,
        replies={(200, "text/csv"): OpenApiTypes.STR},
        scope="read",
    )
    def get(self, request: Request) -> HttpResponse:
        """It takes the filters of `me/games/` and has no pages. `seated` is true by default.

        Names that a spreadsheet would take for a formula, a number or a date begin with `'`.
        """
        self.spend(Rate.CSV)
        response = HttpResponse(content_type="text/csv; charset=utf-8")
        response["Content-Disposition"] = 'attachment; filename="crazy-eights-games.csv"'
        writer = csv.writer(response)
        writer.writerow(scorebook.Line._fields)
        for line in scorebook.lines(self.user.pk, {"seated": True} | self.query):
            writer.writerow(map(cell, line))
        return response


def cell(value: object) -> object:
    """A value as it is to be written, so that a spreadsheet reads text as text."""
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S}"
    return f"'{value}" if isinstance(value, str) and _MISREAD.fullmatch(value) else value
