"""This app's entries in `accounts.personal_data.registry`."""

from uuid import UUID

from django.db.models import Exists, F, Q

from accounts.models import User
from accounts.personal_data.registry import register
from accounts.profile import display_names
from config import clock
from config.db.locks import lock_rows
from games.models import OPEN, Status
from games.personal_data import guests
from games.tournaments import projections, tallies, terms
from games.tournaments.models import Adjustment, Entrant, EntrantState, Tournament

NAMELESS = "A tournament"


def erase_words(tournament_ids: list[UUID]) -> None:
    """Erases the descriptions of these tournaments, and the reasons for their adjustments."""
    Tournament.objects.filter(pk__in=tournament_ids).update(description="")
    made = Adjustment.objects.filter(entrant__tournament__in=tournament_ids)
    tallies.update(Entrant.objects.filter(pk__in=made.values("entrant")))
    made.update(reason="")


def _erase_organised(user: User) -> None:
    """Erases their tournaments' words. The worker calls off those that have not started."""
    own = Tournament.objects.filter(organiser=user)
    # With those that `_erase_entries` changes, since all must be locked at once.
    lock_rows(Tournament, [*own.values_list("pk", flat=True), *_unstarted(user)])
    erase_words(list(own.values_list("pk", flat=True)))
    own.update(name=NAMELESS)
    own.filter(status=Status.WAITING).update(due_at=clock.now())


def _export_organised(user: User) -> list[object]:
    shown = ("id", "name", "description", "status", "visibility", "stages", "table_size")
    times = ("starts_at", "created_at", "finished_at")
    return [
        {name: getattr(each, name) for name in (*shown, *times)} | {"game": terms.of(each)}
        for each in Tournament.objects.filter(organiser=user).order_by("created_at")
    ]


def _unstarted(user: User) -> list[UUID]:
    entered = Entrant.objects.filter(user=user, barred=False, tournament__started_at=None)
    return list(entered.values_list("tournament", flat=True))


def _erase_entries(user: User) -> None:
    """Withdraws their entries. A nameless line stays in the standings, for others' tie-breaks."""
    Tournament.objects.filter(pk__in=_unstarted(user)).update(entrant_count=F("entrant_count") - 1)
    own = Entrant.objects.filter(user=user)
    own.filter(Q(tournament__started_at=None) | Q(barred=True)).delete()
    playing = own.filter(tournament__status__in=OPEN, state=EntrantState.PLAYING)
    playing.update(state=EntrantState.LEFT)
    # A reason may name them.
    Adjustment.objects.filter(entrant__user=user).update(reason="")
    tallies.update(own)


def _export_entries(user: User) -> list[object]:
    own = Entrant.objects.filter(user=user).order_by("id")
    return list(own.values("tournament", "state", "byes", "joined_at"))


def _export_adjustments(user: User) -> list[object]:
    """Those that they made, and those that they were given."""
    own = Adjustment.objects.filter(Q(entrant__user=user) | Q(entrant__tournament__organiser=user))
    return [
        {"tournament": each.entrant.tournament_id} | projections.adjustment_view(each)
        for each in own.select_related("entrant").order_by("id")
    ]


register(Tournament, erase=_erase_organised, export={"tournaments_organised": _export_organised})
register(
    Entrant,
    erase=_erase_entries,
    export={"tournaments_entered": _export_entries, "tournament_adjustments": _export_adjustments},
)
display_names.before_rename.append(tallies.note_rename)
guests.ties.append(
    lambda user: Exists(
        Entrant.objects.filter(user=user, state=EntrantState.PLAYING, tournament__status__in=OPEN)
    )
)
