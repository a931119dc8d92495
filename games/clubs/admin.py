"""Clubs in the admin: a list, a page for each, and what a moderator can do to one."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse

from config.api import paging
from games.clubs import moderating, selectors
from games.clubs.models import Club
from games.models import Game
from games.moderation import guards
from games.moderation.admin import words
from games.moderation.admin.filters import Account, Filter
from games.moderation.admin.section import PAGE, Act, Section, split
from games.moderation.selectors import searches
from games.posts import selectors as posts
from games.projections.game import game_view
from games.store.load import load_many
from games.tournaments.admin import RenameForm
from games.tournaments.models import Tournament

LATEST = 10  # Games and tournaments on a club's page.


class ClubFilter(Filter):
    after = forms.UUIDField(required=False, widget=forms.HiddenInput)
    q = forms.CharField(label="Name, or part of it", required=False, max_length=Club.MAX_NAME)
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
class Clubs(Section):
    view_right = "games.view_game"

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.search, "changelist"),
            self.route("<uuid:id>/change/", self.show, "change"),
            self.route("<uuid:id>/rename/", self.rename, "rename", guards.MODERATE_GAME),
            self.route("<uuid:id>/erase/", self.erase, "erase", guards.MODERATE_GAME),
            self.route("<uuid:id>/close/", self.close, "close", guards.MODERATE_GAME),
        ]

    def search(self, request: HttpRequest) -> HttpResponse:
        form = ClubFilter(request.GET)
        found, last = split(list(_found(form.cleaned_data)) if form.is_valid() else [])
        return self.page(request, "clubs", "Clubs", form=form, found=found, after=last and last.pk)

    def show(self, request: HttpRequest, id: UUID) -> HttpResponse:
        club = Club.objects.get(pk=id)
        games = Game.objects.filter(club_id=id).order_by("-created_at").values_list("pk", flat=True)
        return self.page(
            request,
            "club",
            str(club),
            club=club,
            members=selectors.members(id).select_related("user").order_by("id"),
            posts=posts.on_board(id).order_by("-id")[:PAGE],
            tournaments=Tournament.objects.filter(club_id=id).order_by("-created_at")[:LATEST],
            games=[game_view(table, None) for table in load_many(games[:LATEST])],
            audit=words.audit_lines(searches.audit_entries({"subject": f"club:{id}"})[:PAGE]),
        )

    def rename(self, request: HttpRequest, id: UUID) -> HttpResponse:
        return self._ask(request, id, RENAME, moderating.rename)

    def erase(self, request: HttpRequest, id: UUID) -> HttpResponse:
        return self._ask(request, id, ERASE, moderating.erase_description)

    def close(self, request: HttpRequest, id: UUID) -> HttpResponse:
        return self._ask(request, id, CLOSE, moderating.close)

    def _ask(self, request: HttpRequest, id: UUID, act: Act, do: Any) -> HttpResponse:
        name = Club.objects.get(pk=id).name
        back = reverse("admin:clubs_club_change", args=[id])
        return self.ask(request, act, lambda by, **fields: do(by, id, **fields), back, about=name)


def _found(filters: dict[str, Any]) -> QuerySet[Club]:
    found = Club.objects.filter(name__icontains=filters["q"]).exclude(name=None)
    if filters["member"]:
        found = found.filter(members__user=filters["member"], members__removed=False)
    last = Club.objects.filter(pk=filters["after"]).values_list("created_at", "id").first()
    return paging.following(found.select_related("author"), ["-created_at", "-id"], last)[
        : PAGE + 1
    ]
