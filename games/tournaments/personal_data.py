"""This app's entries in `accounts.personal_data.registry`."""

from accounts.models import User
from accounts.personal_data.registry import register
from config import clock
from config.db.locks import lock_rows
from games.models import OPEN, Status
from games.tournaments.models import Entrant, EntrantState, Tournament

NAMELESS = "A tournament"


def _erase_organised(user: User) -> None:
    """Erases their tournaments' names. The worker calls off those that have not started."""
    own = Tournament.objects.filter(organiser=user)
    lock_rows(Tournament, own.values_list("pk", flat=True))
    own.update(name=NAMELESS)
    own.filter(status=Status.WAITING).update(due_at=clock.now())


def _export_organised(user: User) -> list[object]:
    own = Tournament.objects.filter(organiser=user).order_by("created_at")
    terms = ("visibility", "stages", "table_size", "game", "starts_at")
    return list(own.values("id", "name", "status", *terms, "created_at", "finished_at"))


def _erase_entries(user: User) -> None:
    """Withdraws their entries. A nameless line stays in the standings, for others' tie-breaks."""
    own = Entrant.objects.filter(user=user)
    own.filter(tournament__started_at=None).delete()
    own.filter(barred=True).delete()
    own.filter(tournament__status__in=OPEN, state=EntrantState.PLAYING).update(
        state=EntrantState.LEFT
    )


def _export_entries(user: User) -> list[object]:
    own = Entrant.objects.filter(user=user).order_by("id")
    return list(own.values("tournament", "state", "byes", "joined_at"))


register(Tournament, erase=_erase_organised, export={"tournaments_organised": _export_organised})
register(Entrant, erase=_erase_entries, export={"tournaments_entered": _export_entries})
