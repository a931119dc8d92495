"""Clubs in the admin: a list, a page for each, and what a moderator can do to one."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.clubs import moderating, selectors
from games.clubs.models import Club
from games.models import Game
from games.moderation.admin.filters import Account
from games.moderation.admin.section import Act
from games.projections.game import game_view
from games.store.load import load_many
from games.tournaments.admin_section import NamedSection, NameFilter, RenameForm
from games.tournaments.models import Tournament

LATEST = 10  # Games and tournaments on a club's page.


class ClubFilter(NameFilter):
    member = Account()


RENAME = Act(
    "Rename the club",
    "Its members see the new name at once. The old one is not kept.",
    "The club is renamed.",
    form=RenameForm,
)
ERASE = Act(
    "Erase the description",
    "The description is erased for good. The club's admins can write another.",
    "The description is erased.",
    grave=True,
)
CLOSE = Act(
    "Close the club",
    "Its name, posts, list of members and standings are erased, and its members are told. Its "
    "games and tournaments stay with their players. This cannot be undone.",
    "The club is closed.",
    grave=True,
)


@admin.register(Club)
class Clubs(NamedSection):
    filter_form = ClubFilter
    acts = {
        "rename": (RENAME, moderating.rename),
        "erase": (ERASE, moderating.erase_description),
        "close": (CLOSE, moderating.close),
    }

    def matching(self, filters: dict[str, Any]) -> QuerySet[Club]:
        found = Club.objects.exclude(name=None).select_related("author")
        if filters["member"]:
            found = found.filter(members__user=filters["member"], members__removed=False)
        return found

    def details(self, request: HttpRequest, found: Club) -> dict[str, Any]:
        id = found.pk
        games = Game.objects.filter(club_id=id).order_by("-created_at").values_list("pk", flat=True)
        return {
            "members": selectors.members(id).select_related("user").order_by("id"),
            "tournaments": Tournament.objects.filter(club_id=id).order_by("-created_at")[:LATEST],
            "games": [game_view(table, None) for table in load_many(games[:LATEST])],
        }
