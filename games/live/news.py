"""The hub's reads. They run in its thread, once a game however many feeds follow it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar
from uuid import UUID

from accounts.auth import tokens
from accounts.auth.tokens import Claim
from accounts.limits import Quota, quota
from config.db.sql import Row, as_uuid, fetch, marks
from games.chat import selectors as chat
from games.chat.projections import message_view
from games.engine.log import Fields
from games.live.feeds import Position
from games.models import SeatState
from games.store import clubs, log
from games.store.clubs import Membership
from games.store.load import load_many
from games.store.table import Entry, Table

T = TypeVar("T")
_COUNTS = "SELECT id, version, chat_count, chat_edits, stamp FROM games_game WHERE id IN ({})"
_OPEN_GAMES = """
    SELECT s.user_id, g.id, g.version, g.stamp, s.state, g.host_id
    FROM games_seat s JOIN games_game g ON g.id = s.game_id
    WHERE s.status IN ('waiting', 'active') AND s.user_id IN ({}) ORDER BY s.created_at, s.id
"""


class News(NamedTuple):
    table: Table
    entries: Sequence[Entry]
    chat: dict[int, list[Fields]]  # By reader.


class Batch(NamedTuple):
    news: list[News]  # A damaged game is left out.
    gone: Collection[UUID]  # Games that the database no longer has.
    usable: Collection[Claim]
    members: Collection[Membership]


def read(
    games: Collection[UUID],
    streamed: Mapping[UUID, Position],
    claims: Collection[Claim],
    memberships: Collection[Membership],
) -> Batch:
    """The games as they are now, what has been added to those that are streamed, and who may hear.

    The claims are checked last, so an id in these games is that of the account with the token.
    """
    news = _news(games, streamed)
    missing = set(games) - {item.table.id for item in news}
    gone, members = missing - counts(list(missing)).keys(), clubs.existing(memberships)
    return Batch(news, gone, tokens.usable(claims), members)


def _news(games: Collection[UUID], streamed: Mapping[UUID, Position]) -> list[News]:
    tables = load_many(games)
    logs = log.read_many(page_from(t, streamed[t.id].seq) for t in tables if t.id in streamed)
    return [
        News(table, logs[table.id], _chat(table, streamed[table.id].chat))
        if table.id in streamed
        else News(table, [], {})
        for table in tables
        if table.id in logs or table.id not in streamed
    ]


def page_from(table: Table, seq: int) -> log.Range:
    """The page after `seq`, and that entry too, by which a feed sees that the log is still its."""
    return log.next_page(table, seq)._replace(after=max(seq - 1, 0))


def counts(games: Sequence[UUID]) -> dict[UUID, Sequence[int]]:
    """Each game's version, `chat_count`, `chat_edits` and stamp."""
    return {as_uuid(row[0]): row[1:] for row in _in_chunks(_COUNTS, games)}


def open_games(users: Sequence[int]) -> dict[int, dict[UUID, tuple[int, int]]]:
    """The version and stamp of each account's open games, but for invitations that lists hide."""
    found: dict[int, dict[UUID, tuple[int, int]]] = defaultdict(dict)
    most, invitations = quota(Quota.INVITATIONS), Counter[tuple[int, int]]()
    for user_id, game_id, version, stamp, state, host_id in _in_chunks(_OPEN_GAMES, users):
        if state == SeatState.INVITED and most is not None:
            invitations[user_id, host_id] += 1
            if invitations[user_id, host_id] > most:
                continue
        found[user_id][as_uuid(game_id)] = version, stamp
    return found


def _chat(table: Table, after: int) -> dict[int, list[Fields]]:
    if table.chat_count <= after:
        return {}
    return {
        reader: [
            message_view(said)
            for said in chat.readable(table.id, reader, after).filter(number__lte=table.chat_count)
        ]
        for reader in table.seated_ids
    }


def _in_chunks(sql: str, values: Sequence[T]) -> Iterator[Row]:
    """Runs a query over chunks of values, padded to few sizes since Postgres keeps a plan each."""
    for start in range(0, len(values), 256):
        chunk = list(values[start : start + 256])
        size = 1 << (len(chunk) - 1).bit_length()
        yield from fetch(sql.format(marks(size)), chunk + chunk[-1:] * (size - len(chunk)))
