"""Reads a game in one statement, so that no reader ever sees half a move."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from uuid import UUID

import orjson

from config.database import Row, as_uuid, fetch, marks
from games.engine.cards import Suit, cards
from games.engine.events import EndReason
from games.engine.game import Game
from games.engine.round import Round
from games.engine.rules import Draw, Eights, Rules
from games.store import receipts
from games.store.receipts import Done, Key
from games.store.table import Place, Table

_SAME_NAME = Table._fields[Table._fields.index("visibility") :]
_GROUPS = {
    "place": "s.state, s.user_id, u.username, s.bot, s.entropy, s.timeouts",
    "seat": "s.score, s.forfeit_order, h.cards",
    "game": "g.id, g.decks, g.last_round, g.rematch_id",
    "rules": "g.draw_two, g.skip, g.reverse, g.eights, g.draw, g.target_score",
    "same_name": ", ".join(f"g.{name}" for name in _SAME_NAME),
    "round": "r.number, r.dealer, r.turn, r.direction, r.stock, r.discards, r.suit, r.passes",
}
_COLUMNS = ", ".join(_GROUPS.values())
_TABLES = """
    FROM games_game g
    JOIN games_seat s ON s.game_id = g.id
    LEFT JOIN accounts_user u ON u.id = s.user_id
    LEFT JOIN games_round r ON r.game_id = g.id AND r.number = g.round_number
    LEFT JOIN games_hand h
        ON h.game_id = g.id AND h.round_number = g.round_number AND h.seat = s.number
"""
_ONE = f"""
    SELECT {_COLUMNS}, {receipts.COLUMNS} {_TABLES}
    LEFT JOIN games_receipt k ON k.id = %s
    WHERE g.id = %s ORDER BY s.number
"""
BATCH = 100


def _slices() -> list[slice]:
    ends = [0]
    for columns in _GROUPS.values():
        ends.append(ends[-1] + len(columns.split(",")))
    return [*map(slice, ends, ends[1:]), slice(ends[-1], None)]


_PLACE, _SEAT, _GAME, _RULES, _PLAIN, _ROUND, _RECEIPT = _slices()


def load(game_id: UUID) -> Table | None:
    return load_with_receipt(game_id, None)[0]


def load_with_receipt(game_id: UUID, key: Key | None) -> tuple[Table | None, Done | None]:
    """The game, and what an earlier request with this key did, both as of one moment."""
    rows = fetch(_ONE, (key and key.id, game_id))
    if not rows:
        return None, None
    return _table(rows), receipts.read(key, rows[0][_RECEIPT]) if key else None


def load_many(game_ids: Iterable[UUID]) -> list[Table]:
    """In the order asked for."""
    wanted, found = list(game_ids), {}
    for start in range(0, len(wanted), BATCH):
        batch = wanted[start : start + BATCH]
        where = f"WHERE g.id IN ({marks(len(batch))}) ORDER BY g.id, s.number"
        rows = fetch(f"SELECT {_COLUMNS} {_TABLES} {where}", batch)
        for game_id, seats in groupby(rows, itemgetter(_GAME.start)):
            found[as_uuid(game_id)] = _table(list(seats))
    return [found[game_id] for game_id in wanted if game_id in found]


def _table(rows: Sequence[Row]) -> Table:
    row = rows[0]
    game_id, decks, last_round, rematch_id = row[_GAME]
    draw_two, skip, reverse, eights, draw, target_score = row[_RULES]
    rules = Rules(draw_two, skip, reverse, Eights(eights), Draw(draw), target_score)
    return Table(
        as_uuid(game_id),
        rules,
        tuple([Place(*seat[_PLACE]) for seat in rows]),
        tuple(map(cards, decks.splitlines())),
        _game(rules, rows) if row[_ROUND.start] else None,
        last_round and orjson.loads(last_round),
        rematch_id and as_uuid(rematch_id),
        *row[_PLAIN],
    )


def _game(rules: Rules, rows: Sequence[Row]) -> Game:
    number, dealer, turn, direction, stock, discards, suit, passes = rows[0][_ROUND]
    scores, orders, held = zip(*[seat[_SEAT] for seat in rows], strict=True)
    hands = tuple(map(cards, held))
    round_ = Round(
        number, dealer, turn, direction, hands, cards(stock), cards(discards), Suit(suit), passes
    )
    people = frozenset([seat for seat, row in enumerate(rows) if row[_USER_ID]])
    forfeits = sorted([(order, seat) for seat, order in enumerate(orders) if order is not None])
    end_reason = rows[0][_END_REASON]
    return Game(
        rules,
        round_,
        scores,
        people,
        tuple([seat for _, seat in forfeits]),
        EndReason(end_reason) if end_reason else None,
    )


_USER_ID = _PLACE.start + Place._fields.index("user_id")
_END_REASON = _PLAIN.start + _SAME_NAME.index("end_reason")
