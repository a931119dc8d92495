"""All that the server keeps about one account."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from uuid import UUID

from django.db.models import QuerySet

from games.engine.log import Fields
from games.models import Game, Seat
from games.projections.access import sight_of
from games.projections.log import log_view
from games.store import log
from games.store.load import load_many
from games.store.table import Table

# About 7 MB of JSON, which a process holds two or three times over while it replies.
ENTRIES_A_PART = 50_000
# An entry is twenty times larger as objects than as JSON, so only this many are read at once.
ENTRIES_A_READ = 2_000


def seats(user_id: int) -> QuerySet[Seat]:
    """An account's seats, with every invitation, of which lists show only a few."""
    return Seat.objects.filter(user_id=user_id).only("game_id", "created_at")


def fit_in_a_part(game_ids: Sequence[UUID]) -> int:
    """How many of these games, from the first on, one part has room for. At least one."""
    lengths = dict(Game.objects.filter(pk__in=game_ids).values_list("id", "version"))
    totals = accumulate(lengths[game_id] for game_id in game_ids)
    return max(1, sum(total <= ENTRIES_A_PART for total in totals))


def tables(user_id: int, game_ids: Iterable[UUID]) -> list[Table]:
    """Loads the games in which the player still has a place: one may be lost since the listing."""
    return [table for table in load_many(game_ids) if table.place_of(user_id) is not None]


def log_pieces(table: Table, user_id: int) -> Iterator[list[Fields]]:
    """The log as the player may see it, a piece at a time. Raises Damaged."""
    sight = sight_of(table, user_id)
    for after in range(0, table.version, ENTRIES_A_READ):
        last = min(table.version, after + ENTRIES_A_READ)
        if not (entries := log.read(log.Range(table.id, after, last))):
            return  # A damaged `version` may lie far beyond the log's end.
        yield log_view(entries, sight)
