"""The one order in which every writer locks rows: accounts, games, standings, tournaments,
entrants, clubs.

Each kind is locked all at once and by ascending id, so no two writers can wait for each other.
Locking again what one holds is free. A change of username comes last of all, since it holds up
every check of a foreign key to that account. SQLite has one writer at a time, and needs none of it.
"""

from collections.abc import Collection, Iterable
from uuid import UUID

from django.db.models import QuerySet

from accounts.models import User
from config.db import instances
from config.db.locks import lock_rows
from config.db.sql import marks
from games.models import OPEN, ChatMessage, Game, Seat, Standing, Status


def take(*, accounts: Iterable[int] = (), games: Iterable[UUID] = ()) -> None:
    """Locks these until the transaction ends. Rows that refer to them can still be written."""
    lock_rows(User, accounts)
    lock_rows(Game, games)


def account_and_games(user_id: int) -> list[UUID]:
    """Locks an account and the open games that name it, and gives those in which it has a place.

    It can join no other meanwhile.
    """
    take(accounts=[user_id])
    take(games=games_naming(user_id))
    return list(_open_games(user_id).order_by("game_id"))


def games_naming(user_id: int) -> set[UUID]:
    """The open games in which an account has a place or has spoken, and rematches of its games."""
    said = ChatMessage.objects.filter(author=user_id, game__status__in=OPEN)
    replayed = Seat.objects.filter(user=user_id, game__rematch__status=Status.WAITING)
    return {
        *_open_games(user_id),
        *said.values_list("game_id", flat=True).distinct(),
        *filter(None, replayed.values_list("game__rematch", flat=True)),
    }


def _open_games(user_id: int) -> QuerySet[Seat, UUID]:
    return Seat.objects.filter(user=user_id, status__in=OPEN).values_list("game_id", flat=True)


def standings(user_ids: Collection[int]) -> dict[int, Standing]:
    """These accounts' standings, locked, and made first where there is none."""
    ids = sorted(user_ids)
    instances.add_missing(Standing, [Standing(user_id=user_id) for user_id in ids])
    lock_rows(Standing, ids)
    found = instances.read(Standing, f"user_id IN ({marks(len(ids))})", ids) if ids else []
    return {standing.pk: standing for standing in found}
