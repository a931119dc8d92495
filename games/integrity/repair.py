"""Mending a damaged game, or ending it. Neither needs the game to load."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import product
from typing import Any
from uuid import UUID

from django.db import transaction

from config import clock
from config.api.fields import MAX_INTEGER
from games.engine.events import EndReason, GameEnded
from games.engine.log import write
from games.engine.round import Round as RoundState
from games.engine.rules import (
    ENUMERATED,
    FREE_RANKS,
    MAX_HAND_SIZE,
    MIN_HAND_SIZE,
    conflict,
    read_rules,
)
from games.integrity.checking import Fault, replayed
from games.models import OPEN, Game, Hand, MoveLogEntry, Round, Seat, Status
from games.models.damage import Damage
from games.play import hooks, schedule
from games.records.format import FORMAT_VERSION
from games.store import damage, load, locks, log, rows, stamps
from games.store.table import Entry, Table

# The log does not hold the rules, but shows which of these a game can have been played by.
CHOICES: dict[str, list[Any]] = {
    **{name: list(map(str, kind)) for name, kind in ENUMERATED.items()},
    **{name: list(FREE_RANKS) for name in ("skip_rank", "reverse_rank")},
    "hand_size": list(range(MIN_HAND_SIZE, MAX_HAND_SIZE + 1)),
}


@transaction.atomic
def abort(game_id: UUID, effect: Callable[[], object]) -> bool:
    """Aborts a game as a moderator, and runs `effect` with that. False if it is already over."""
    locks.take(games=[game_id])
    if not Game.objects.filter(pk=game_id, status__in=OPEN).exists():
        return False
    now, reason = clock.now(), EndReason.MODERATOR
    entries = MoveLogEntry.objects.filter(game=game_id)
    seq = 1 + (entries.order_by("seq").values_list("seq", flat=True).last() or 0)
    type_, _, _, fields = write(GameEnded(None, reason))
    MoveLogEntry.objects.create(game_id=game_id, seq=seq, type=type_, at=now, fields=fields)
    ended = {"status": Status.ABORTED, "finished_at": now}
    Seat.objects.filter(game=game_id).update(**ended, plan=None)
    unset = dict.fromkeys(["due_at", "deadline", "expires_at", "waiting_on"])
    outcome = {"end_reason": reason, "record_format": FORMAT_VERSION}
    stamps.touch([game_id], **ended, **unset, **outcome, version=seq, updated_at=now)
    effect()
    # If it can be mended, its players are told and find it among their games.
    with suppress(Fault):
        table = rebuild(game_id)
        for ending in hooks.on_game_end:
            ending(table)
    for hook in hooks.on_result_changed:
        hook([game_id])
    return True


@transaction.atomic
def rebuild(game_id: UUID, rules: Mapping[str, Any] | None = None) -> Table:
    """Writes a game's rows afresh from its log, by `rules` where given. Raises Fault."""
    locks.take(games=[game_id])
    try:
        entries = log.read(log.Range(game_id, 0, MAX_INTEGER))
        table, rounds = _replay(game_id, entries, rules or {})
    except damage.Damaged as error:
        raise Fault(error.fault) from None
    noted, _ = Damage.objects.filter(pk=game_id).delete()
    table = _with_clocks(table, entries[-1], restart=bool(noted))
    _rewrite(table, rounds)
    return table


def _replay(
    game_id: UUID, entries: list[Entry], given: Mapping[str, Any]
) -> tuple[Table, list[RoundState]]:
    stored = Game.objects.filter(pk=game_id).values("players", *CHOICES).first()
    if stored is None:
        raise Fault("there is no such game")
    if not entries or entries[-1].seq != len(entries):
        raise Fault("entries are missing from its log")
    known: dict[str, Any] = {**stored, **given}
    options = [[known[name]] if known[name] in each else each for name, each in CHOICES.items()]
    fits, faults = [], []
    for choice in product(*options):
        chosen = dict(zip(CHOICES, choice, strict=True))
        if conflict(read_rules(chosen), stored["players"]):
            continue
        try:
            fits.append(replayed(load.undealt(game_id, **chosen), entries))
        except Fault as fault:
            faults.append(fault)
    if not fits:
        raise faults[0] if faults else Fault("its rules do not go together. Give the right ones")
    if len(fits) > 1:
        lost = [
            f"--{name.replace('_', '-')}"
            for name, each in CHOICES.items()
            if known[name] not in each
        ]
        raise Fault(f"a rule is lost, and the log fits more than one. Give {' and '.join(lost)}")
    return fits[0]


def _with_clocks(table: Table, last: Entry, *, restart: bool) -> Table:
    """Sets a rebuilt table's clocks. `restart` gives a whole turn, since nobody could move."""
    now = clock.now()
    table = table._replace(version=last.seq, finished_at=last.at if table.over else None)
    if table.over:
        table = table._replace(deadline=None, expires_at=None)
    elif table.game is None:
        table = table._replace(expires_at=table.expires_at or now)
    elif restart or table.deadline is None:
        deadline = schedule.deadline(table, table.game.round.turn, now)
        table = table._replace(deadline=deadline, reminders=0)
    return table._replace(due_at=schedule.next_due(table, now))


def _rewrite(table: Table, rounds: list[RoundState]) -> None:
    game = {"game_id": table.id}
    for number, columns in enumerate(rows.seat_rows(table)):
        columns |= {"created_at": table.created_at}
        Seat.objects.update_or_create(columns, game_id=table.id, number=number)
    Round.objects.filter(**game).delete()
    Round.objects.bulk_create(Round(**game, number=r.number, **rows.round_row(r)) for r in rounds)
    Hand.objects.filter(**game).delete()
    Hand.objects.bulk_create(Hand(**game, **hand) for r in rounds for hand in rows.hand_rows(r))
    queue = {"due_at": table.due_at, "reminders": table.reminders, "failures": 0}
    stamps.touch([table.id], **rows.game_row(table), **table.rules._asdict(), **queue)
