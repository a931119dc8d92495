"""Tournaments in the admin: a list, a page for each, and what a moderator can do to one."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse

from config.api import paging
from games.models import Status
from games.moderation import guards
from games.moderation.admin import words
from games.moderation.admin.filters import Account, Filter
from games.moderation.admin.forms import ReasonForm
from games.moderation.admin.section import PAGE, Act, Section, actor, split
from games.moderation.selectors import searches
from games.posts import selectors as posts
from games.projections.game import game_view
from games.store.load import load_many
from games.tournaments import moderating, projections, selectors, stages, terms
from games.tournaments.models import Tournament


class TournamentFilter(Filter):
    after = forms.UUIDField(required=False, widget=forms.HiddenInput)
    q = forms.CharField(label="Name, or part of it", required=False, max_length=Tournament.MAX_NAME)
    organiser = Account()
    status = forms.ChoiceField(choices=[("", "Any"), *Status.choices], required=False)


class RenameForm(ReasonForm):
    field_order = ["name"]
    name = forms.CharField(
        label="New name",
        max_length=Tournament.MAX_NAME,
        widget=forms.TextInput({"autofocus": True}),
    )


RENAME = Act(
    "Rename the tournament",
    "Everyone sees the new name at once. The old one is not kept.",
    "The tournament is renamed.",
    form=RenameForm,
)
ERASE = Act(
    "Erase the organiser's words",
    "The description and the reasons for adjustments are erased for good. The points stay.",
    "The words are erased.",
    grave=True,
)
CALL_OFF = Act(
    "Call the tournament off",
    "No further stage is paired. Games that are running play on. This cannot be undone.",
    "The tournament is called off.",
    grave=True,
)


@admin.register(Tournament)
class Tournaments(Section):
    view_right = "games.view_game"

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.search, "changelist"),
            self.route("<uuid:id>/change/", self.show, "change"),
            self.route("<uuid:id>/rename/", self.rename, "rename", guards.MODERATE_GAME),
            self.route("<uuid:id>/erase/", self.erase, "erase", guards.MODERATE_GAME),
            self.route("<uuid:id>/abort/", self.call_off, "abort", guards.MODERATE_GAME),
        ]

    def search(self, request: HttpRequest) -> HttpResponse:
        form = TournamentFilter(request.GET)
        found, last = split(list(_found(form.cleaned_data)) if form.is_valid() else [])
        after = last and last.pk
        return self.page(request, "tournaments", "Tournaments", form=form, found=found, after=after)

    def show(self, request: HttpRequest, id: UUID) -> HttpResponse:
        tournament = Tournament.objects.get(pk=id)
        progress, people, _ = stages.read(id)
        numbers = range(1, tournament.stage + 1)
        stage = {str(n): n for n in numbers}.get(request.GET.get("stage", ""), tournament.stage)
        game_ids = selectors.games(tournament, stage).order_by("created_at").values_list("pk")
        accounts = [people[tally.player] for tally in progress.standings]
        return self.page(
            request,
            "tournament",
            str(tournament),
            tournament=tournament,
            rules=words.rules(terms.plan(tournament).rules),
            standings=list(zip(projections.standings(progress), accounts, strict=True)),
            stake=actor(request).pk in progress.entrants,
            posts=posts.on_board(id).order_by("-id")[:PAGE],
            stages=numbers,
            stage=stage,
            games=[game_view(table, None) for table in load_many(pk for (pk,) in game_ids)],
            audit=words.audit_lines(searches.audit_entries({"subject": f"tournament:{id}"})[:PAGE]),
        )

    def rename(self, request: HttpRequest, id: UUID) -> HttpResponse:
        return self._ask(request, id, RENAME, moderating.rename)

    def erase(self, request: HttpRequest, id: UUID) -> HttpResponse:
        return self._ask(request, id, ERASE, moderating.erase_words)

    def call_off(self, request: HttpRequest, id: UUID) -> HttpResponse:
        return self._ask(request, id, CALL_OFF, moderating.call_off)

    def _ask(self, request: HttpRequest, id: UUID, act: Act, do: Any) -> HttpResponse:
        name = Tournament.objects.get(pk=id).name
        back = reverse("admin:tournaments_tournament_change", args=[id])
        return self.ask(request, act, lambda by, **fields: do(by, id, **fields), back, about=name)


def _found(filters: dict[str, Any]) -> QuerySet[Tournament]:
    lookups = {"q": "name__icontains", "organiser": "organiser", "status": "status"}
    given = {lookup: filters[name] for name, lookup in lookups.items() if filters[name]}
    last = Tournament.objects.filter(pk=filters["after"]).values_list("created_at", "id").first()
    found = Tournament.objects.filter(**given).select_related("organiser")
    return paging.following(found, ["-created_at", "-id"], last)[: PAGE + 1]
