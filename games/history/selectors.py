"""A game's past: the table at any point of its log, and the record of the whole."""

from collections.abc import Sequence

from games.engine.log import Fields
from games.engine.sight import EVERYTHING, Sight
from games.models import Status
from games.projections.game import game_view, round_view, seats_with_hands
from games.projections.log import entry_view, log_view
from games.records.format import early_version
from games.records.replay import replay
from games.store import log
from games.store.table import Entry, Place, Table

_FROM_THE_VIEW = (
    *("id", "status", "rated", "practice", "turn_seconds", "created_at", "finished_at"),
    *("rules", "seats", "winner", "end_reason", "last_round", "fairness"),
    *("max_rounds", "time_limit_seconds", "ends_at"),
)


def record(table: Table) -> Fields:
    """The exported record. Only for a game that is over: it shows every card."""
    assert table.over
    view = game_view(table, None)
    entries = log_view(log.read_all(table), EVERYTHING)
    return {
        "format_version": table.record_format
        or early_version(table.max_rounds, table.time_limit_seconds, entries),
        **{name: view[name] for name in _FROM_THE_VIEW},
        "decks": table.decks,
        "log": entries,
    }


def table_at(table: Table, seq: int, sight: Sight) -> Fields:
    """The table just after entry `seq`, which must be in the log."""
    entries = log.read(log.Range(table.id, 0, seq))
    then = replayed(table, entries)
    return {
        "id": table.id,
        "seq": seq,
        "version": table.version,
        "status": then.status,
        "seats": seats_with_hands(then, sight),
        "round": round_view(then),
        "last_round": then.last_round,
        "winner": then.winner,
        "end_reason": then.end_reason or None,
        "entry": entry_view(entries[-1], sight),
    }


def replayed(table: Table, entries: Sequence[Entry]) -> Table:
    """The table that the start of its log gives. Its places have names but no accounts."""
    shown = log_view(entries, EVERYTHING)
    then = replay(table.rules, len(table.places), table.shuffle, shown, table.max_rounds)
    bot_accounts = {place.username for place in table.places if place.is_bot_account}
    display_names = {place.username: place.display_name for place in table.places}
    running = Status.ACTIVE if then.game else Status.WAITING
    return table._replace(
        status=table.status if then.end_reason else running,
        places=tuple(
            Place(
                place.state,
                username=place.username,
                display_name=display_names.get(place.username),
                bot=place.bot or "",
                timeouts=then.timeouts[seat],
                is_bot_account=place.username is not None and place.username in bot_accounts,
                forfeit_reason=then.forfeit_reasons[seat],
                rating_change=table.places[seat].rating_change if then.end_reason else None,
            )
            for seat, place in enumerate(then.places)
        ),
        game=then.game,
        last_round=then.last_round,
        winner=then.winner,
        end_reason=then.end_reason or "",
        deadline=None,
    )
