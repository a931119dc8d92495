"""Tournaments in the admin: a list, a page for each, and what a moderator can do to one."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.models import Status
from games.moderation.admin import words
from games.moderation.admin.filters import Account
from games.moderation.admin.section import Act, actor
from games.projections.game import game_view
from games.store.load import load_many
from games.tournaments import moderating, projections, selectors, stages, terms
from games.tournaments.admin_section import NamedSection, NameFilter, RenameForm
from games.tournaments.models import Tournament


class TournamentFilter(NameFilter):
    organiser = Account()
    status = forms.ChoiceField(choices=[("", "Any"), *Status.choices], required=False)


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
class Tournaments(NamedSection):
    filter_form = TournamentFilter
    acts = {
        "rename": (RENAME, moderating.rename),
        "erase": (ERASE, moderating.erase_words),
        "abort": (CALL_OFF, moderating.call_off),
    }

    def matching(self, filters: dict[str, Any]) -> QuerySet[Tournament]:
        given = {name: filters[name] for name in ("organiser", "status") if filters[name]}
        return Tournament.objects.filter(**given).select_related("organiser")

    def details(self, request: HttpRequest, found: Tournament) -> dict[str, Any]:
        progress, people, _ = stages.read(found.pk)
        numbers = range(1, found.stage + 1)
        stage = {str(n): n for n in numbers}.get(request.GET.get("stage", ""), found.stage)
        game_ids = selectors.games(found, stage).order_by("created_at").values_list("pk")
        accounts = [people[tally.player] for tally in progress.standings]
        return {
            "rules": words.rules(terms.plan(found).rules),
            "standings": list(zip(projections.standings(progress), accounts, strict=True)),
            "stake": actor(request).pk in progress.entrants,
            "stages": numbers,
            "stage": stage,
            "games": [game_view(table, None) for table in load_many(pk for (pk,) in game_ids)],
        }
