"""A game's log as one seat lived through it. No hidden card gets past this module."""

from typing import NamedTuple

from games.engine.game import Game
from games.engine.log import MOVE_TYPES, EntryType, Fields, read_move
from games.engine.round import deal, make_move
from games.engine.sight import SeatView, Sight, seat_view
from games.models import MoveLogEntry
from games.projections.log import entry_view
from games.store import log
from games.store.table import Entry, Table

# Players can drag a round out for hundreds of moves, and every other review waits for a stretch.
MOST_ENTRIES = 40


class Stretch(NamedTuple):
    """Part of a round, with all that led up to it."""

    number: int
    # For the deal and each move: its entry, the table just after it, and the seat then on turn.
    moments: list[tuple[Fields, SeatView, int]]
    start: int  # The moments before this one have been judged.


def next_stretch(table: Table, seat: int, after: int) -> tuple[Stretch | None, int]:
    """The stretch that follows entry `after`, if it has a deal or a move, and where it ends.

    Nothing after the seat's forfeit counts. Raises Damaged or IllegalMove for an unsound log.
    """
    ends = MoveLogEntry.objects.filter(game_id=table.id, type=EntryType.ROUND_END)
    seqs = ends.order_by("seq").values_list("seq", flat=True)
    before = seqs.filter(seq__lte=after).last() or 0
    last = min(seqs.filter(seq__gt=after).first() or table.version, after + MOST_ENTRIES)
    # From the end of the round before, which has the scores.
    entries = log.read(log.Range(table.id, max(before - 1, 0), last))
    scores = entries[0].fields["scores"] if before else [0] * len(table.places)
    told = []
    for entry in entries:
        if entry.type == EntryType.FORFEIT and entry.seat == seat:
            last = table.version
            break
        if entry.type in (EntryType.DEAL, *MOVE_TYPES):
            told.append(entry)
    if (start := sum(entry.seq <= after for entry in told)) == len(told):
        return None, last
    return _as_seen(table, seat, tuple(scores), told, start), last


def _as_seen(
    table: Table, seat: int, scores: tuple[int, ...], entries: list[Entry], start: int
) -> Stretch:
    rules, number, moments = table.rules, entries[0].round, []
    assert number is not None
    round_ = deal(number, len(scores), table.shuffle(number), rules.hand_size)
    for entry in entries:
        if entry.type in MOVE_TYPES:
            round_ = make_move(rules, round_, read_move(entry.type, entry.fields), table.shuffle)[0]
        view = seat_view(Game(rules, round_, scores, people=frozenset()), seat)
        moments.append(({"seat": None} | entry_view(entry, Sight(seat)), view, round_.turn))
    return Stretch(number, moments, start)
