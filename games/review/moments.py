"""A round of a game's log, as one seat lived through it. No hidden card gets past this module."""

from typing import NamedTuple

from games.engine.game import Game
from games.engine.log import MOVE_TYPES, EntryType, Fields, read_move
from games.engine.round import deal, make_move
from games.engine.sight import SeatView, Sight, seat_view
from games.models import MoveLogEntry
from games.projections.log import entry_view
from games.store import log
from games.store.table import Entry, Table


class SeenRound(NamedTuple):
    number: int
    # For the deal and each move: its entry, the table just after it, and the seat then on turn.
    moments: list[tuple[Fields, SeatView, int]]


def next_round(table: Table, seat: int, after: int) -> tuple[SeenRound | None, int]:
    """The round that follows entry `after`, if one was dealt, and the entry to go on after.

    `after` is 0, or what the call before gave. Raises Damaged or IllegalMove for an unsound log.
    """
    ends = MoveLogEntry.objects.filter(game_id=table.id, seq__gt=after, type=EntryType.ROUND_END)
    last = ends.order_by("seq").values_list("seq", flat=True).first() or table.version
    # From `after` itself, which is the end of the round before and has the scores.
    entries = log.read(log.Range(table.id, max(after - 1, 0), last))
    scores = entries[0].fields["scores"] if after else [0] * len(table.places)
    told = [entry for entry in entries if entry.type in (EntryType.DEAL, *MOVE_TYPES)]
    return (_as_seen(table, seat, tuple(scores), told) if told else None), last


def _as_seen(table: Table, seat: int, scores: tuple[int, ...], entries: list[Entry]) -> SeenRound:
    rules, number, moments = table.rules, entries[0].round, []
    assert number is not None
    round_ = deal(number, len(scores), table.shuffle(number), rules.hand_size)
    for entry in entries:
        if entry.type in MOVE_TYPES:
            round_ = make_move(rules, round_, read_move(entry.type, entry.fields), table.shuffle)[0]
        view = seat_view(Game(rules, round_, scores, people=frozenset()), seat)
        moments.append(({"seat": None} | entry_view(entry, Sight(seat)), view, round_.turn))
    return SeenRound(number, moments)
