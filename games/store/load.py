"""Reads a game in one statement, so that no reader ever sees half a move."""

from collections import namedtuple
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any
from uuid import UUID

import orjson

from config.db.sql import Row, as_uuid, fetch, marks
from games.engine.cards import DECK, Suit, cards
from games.engine.events import EndReason
from games.engine.game import Game
from games.engine.plan import Plan, read_plan
from games.engine.round import Round
from games.engine.rules import FREE_RANKS, MAX_HAND_SIZE, MIN_HAND_SIZE, Rules, conflict, read_rules
from games.models import Status
from games.store import damage, receipts
from games.store.clubs import Club
from games.store.damage import decode, require
from games.store.receipts import Done, Key
from games.store.table import Place, Table

_FROM_THE_GAME = Table._fields[4:]
_COLUMNS = {
    **{name: f"g.{name}" for name in (*_FROM_THE_GAME, *Rules._fields, "players", "club_id")},
    **{name: f"s.{name}" for name in (*Place._fields, "score", "forfeit_order")},
    **{name: f"r.{name}" for name in Round._fields if name != "hands"},
    "cards": "h.cards",
    # Whoever changes one of these calls `stamps.touch` for the open games that have it.
    "username": "u.username",
    "display_name": "u.display_name",
    "is_bot_account": "u.is_bot_account",
    "club_name": "(SELECT c.name FROM clubs_club c WHERE c.id = g.club_id)",
    "webhooks": """EXISTS (
        SELECT 1 FROM accounts_receiver w WHERE w.user_id = s.user_id AND w.format = 'standard'
    )""",
}
_Row: Any = namedtuple("_Row", list(_COLUMNS))  # type: ignore[misc]  # One for each seat.
_SELECT = f"SELECT {', '.join(_COLUMNS.values())}"
_TABLES = """
    FROM games_game g
    JOIN games_seat s ON s.game_id = g.id
    LEFT JOIN accounts_user u ON u.id = s.user_id
    LEFT JOIN games_round r ON r.game_id = g.id AND r.number = g.round_number
    LEFT JOIN games_hand h
        ON h.game_id = g.id AND h.round_number = g.round_number AND h.seat = s.number
"""
_ONE = f"""
    {_SELECT}, {receipts.COLUMNS} {_TABLES}
    LEFT JOIN games_receipt k ON k.id = %s
    WHERE g.id = %s ORDER BY s.number
"""
BATCH = 100
_PLAN_TYPES = {"round": int, "cards": list, "suits": dict, "stop_at": int}
_game_columns, _place_columns = attrgetter(*_FROM_THE_GAME), attrgetter(*Place._fields)
_rule_columns = attrgetter(*Rules._fields)


def load(game_id: UUID) -> Table | None:
    """The game as it is stored, if there is one. Raises Damaged."""
    return load_with_receipt(game_id, None)[0]


def load_with_receipt(game_id: UUID, key: Key | None) -> tuple[Table | None, Done | None]:
    """The game, and what an earlier request with this key did, both as of one moment."""
    rows = fetch(_ONE, (key and key.id, game_id))
    if not rows:
        return None, None
    table = _sound(game_id, _named(rows))
    return table, receipts.read(key, rows[0][len(_COLUMNS) :]) if key else None


def load_many(game_ids: Iterable[UUID]) -> list[Table]:
    """In the order asked for. A damaged game is left out."""
    wanted, found = list(game_ids), {}
    for start in range(0, len(wanted), BATCH):
        batch = wanted[start : start + BATCH]
        where = f"WHERE g.id IN ({marks(len(batch))}) ORDER BY g.id, s.number"
        rows = _named(fetch(f"{_SELECT} {_TABLES} {where}", batch))
        for game_id, seats in groupby(rows, attrgetter("id")):
            with suppress(damage.Damaged):
                found[as_uuid(game_id)] = _sound(as_uuid(game_id), list(seats))
    return [found[game_id] for game_id in wanted if game_id in found]


def undealt(game_id: UUID, **columns: Any) -> Table:
    """A game's settings and seats alone, to replay its log on. `columns` replace stored ones."""
    found = [_without_a_damaged_plan(row) for row in _named(fetch(_ONE, (None, game_id)))]
    with damage.reading(game_id, "its settings or seats cannot be read"):
        table = _table([row._replace(number=None, last_round=None, **columns) for row in found])
    missing = (Place(),) * (found[0].players - len(found))
    return table._replace(places=table.places + missing)


def _named(rows: Sequence[Row]) -> list[Any]:
    return [_Row._make(row[: len(_COLUMNS)]) for row in rows]


def _sound(game_id: UUID, rows: Sequence[Any]) -> Table:
    """The table, if it is whole enough to be shown and played."""
    with damage.reading(game_id, "its game, seat, round or hand rows cannot be read"):
        table = _table(rows)
        if table.game:
            round_ = table.game.round
            playable = bool(round_.discards) and 0 <= round_.turn < len(rows)
        else:
            playable = table.status in (Status.WAITING, Status.ABORTED)
        require(playable and len(rows) == rows[0].players)
    return table


def _table(rows: Sequence[Any]) -> Table:
    require(rows)
    row = rows[0]
    decode(bytes.fromhex, row.secret)
    decks = tuple([decode(cards, deck) for deck in row.decks.splitlines()])
    require(all(len(deck) == len(DECK) for deck in decks))
    rules = _rules(_rule_columns(row), row.players)
    fields = dict(zip(_FROM_THE_GAME, _game_columns(row), strict=True))
    fields.update(
        id=as_uuid(row.id),
        rules=rules,
        places=tuple([_place(seat) for seat in rows]),
        decks=decks,
        club=row.club_name and Club(as_uuid(row.club_id), row.club_name),
        game=_game(rules, rows) if row.number else None,
        last_round=row.last_round and decode(orjson.loads, row.last_round),
        rematch_id=row.rematch_id and as_uuid(row.rematch_id),
        tournament_id=row.tournament_id and as_uuid(row.tournament_id),
        audience=decode(_ids, row.audience),
        removed=decode(_ids, row.removed),
    )
    return Table(**fields)


def _place(row: Any) -> Place:
    place = Place._make(_place_columns(row))
    return place if row.plan is None else place._replace(plan=_plan(row.plan))


def _plan(stored: str) -> Plan:
    body = decode(orjson.loads, stored)
    require(isinstance(body, dict) and {name: type(body[name]) for name in body} == _PLAN_TYPES)
    require(all(isinstance(card, str) for card in body["cards"]))
    return decode(read_plan, body)


def _without_a_damaged_plan(row: Any) -> Any:
    """The log does not hold plans, so one that cannot be read is given up."""
    try:
        _place(row)
    except damage.Unreadable:
        return row._replace(plan=None)
    return row


@lru_cache(maxsize=256)
def _rules(columns: tuple[Any, ...], players: int) -> Rules:
    rules = decode(read_rules, dict(zip(Rules._fields, columns, strict=True)))
    require(rules.skip_rank in FREE_RANKS and rules.reverse_rank in FREE_RANKS)
    require(MIN_HAND_SIZE <= rules.hand_size <= MAX_HAND_SIZE and not conflict(rules, players))
    return rules


def _ids(text: str) -> frozenset[int]:
    return frozenset(map(int, text.split()))


def _game(rules: Rules, rows: Sequence[Any]) -> Game:
    row = rows[0]
    hands = tuple([decode(cards, seat.cards) for seat in rows])
    piles = decode(cards, row.stock), decode(cards, row.discards), decode(Suit, row.suit)
    counts = row.passes, row.owed, row.drawn, row.reshuffles
    round_ = Round(row.number, row.dealer, row.turn, row.direction, hands, *piles, *counts)
    forfeits = [seat for seat, each in enumerate(rows) if each.forfeit_order is not None]
    return Game(
        rules,
        round_,
        tuple([seat.score for seat in rows]),
        frozenset([seat for seat, each in enumerate(rows) if each.user_id]),
        tuple(sorted(forfeits, key=lambda seat: rows[seat].forfeit_order)),
        decode(EndReason, row.end_reason) if row.end_reason else None,
    )
