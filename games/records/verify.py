"""Checks an exported game from its commitment to its ranks."""

from typing import cast

from games.engine.game import ranks
from games.engine.log import Fields
from games.records.format import FORMAT_VERSION, HOUSE_RULES_FORMAT, early_version
from games.records.referee import ABORTS, check_log
from games.records.replay import PlaceState, Replayed
from games.records.settings import read_settings
from games.records.values import BadRecord, Value, show

__all__ = ["BadRecord", "verify"]


def verify(record: object) -> None:
    """Raise BadRecord at the first thing wrong in `record`, which may be any parsed JSON."""
    root = Value(record)
    version = _format(root)
    log = root.field("log")
    settings = read_settings(root, version)
    table = check_log(log, settings)
    if version < HOUSE_RULES_FORMAT:
        entries = cast(list[Fields], log.raw)
        needed = early_version(settings.max_rounds, settings.time_limit, entries)
        why = "2 only with a limit, autoplay or an excused turn"
        root.field("format_version").must_be(needed, why)
    root.must_be(_summary(table), "by the log")
    root.field("finished_at").time()
    _check_later_fields(root.field("seats").items(), table)
    # Entropy that no person gave would be the server's own, chosen to get the deal that it wants.
    entropy = root.field("fairness").field("entropy").items()
    for place, given in zip(table.places, entropy, strict=True):
        if place.bot or place.state is not PlaceState.TAKEN:
            given.must_be("", "no person has the seat")


def _format(root: Value) -> int:
    version = root.field("format_version")
    if version.absent and not (root.field("code").absent or root.field("detail").absent):
        code, detail = (show(root.field(name).raw) for name in ("code", "detail"))
        raise BadRecord(f"this is an error from the server, not a record: {code}, {detail}")
    if version.absent:
        version.refuse("missing, so this is not a record. Save the reply of games/ID/record/")
    if type(version.raw) is int and version.raw > FORMAT_VERSION:
        version.refuse(
            f"{show(version.raw)} is newer than this program, which reads up to {FORMAT_VERSION}. "
            "Upgrade crazy-eights"
        )
    return version.integer(1, FORMAT_VERSION)


def _check_later_fields(seats: list[Value], table: Replayed) -> None:
    """Checks each seat's timeouts and reason for a forfeit, which 1.0's records do not have."""
    for seat, timeouts, reason in zip(seats, table.timeouts, table.forfeit_reasons, strict=True):
        for name, right in (("timeouts", timeouts), ("forfeit_reason", reason or None)):
            if name in cast(Fields, seat.raw):
                seat.field(name).must_be(right, "by the log")


def _summary(table: Replayed) -> Fields:
    return {
        "status": "aborted" if table.end_reason in ABORTS else "finished",
        "end_reason": table.end_reason,
        "winner": table.winner,
        "last_round": table.last_round,
        "seats": [_seat(table, seat) for seat in range(len(table.places))],
    }


def _seat(table: Replayed, seat: int) -> Fields:
    game = table.game
    return {
        "seat": seat,
        **table.places[seat]._asdict(),
        "forfeited": seat in game.forfeits if game else False,
        "score": game.scores[seat] if game else 0,
        "card_count": len(game.round.hands[seat]) if game else 0,
        "rank": ranks(game)[seat] if game and table.end_reason not in ABORTS else None,
    }
