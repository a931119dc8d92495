"""Reading tournaments cheaply, since hundreds of pages may follow one.

Each read asks the database for the tournament's version. A process keeps the last few versions
that it has ranked and encoded, so the standings are worked out once for each change.
"""

import hashlib
from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple
from uuid import UUID

import orjson

from config.api.endpoint import to_json
from config.db.sql import as_uuid, fetch, marks
from games.engine.log import Fields
from games.tournaments import projections, selectors, tallies
from games.tournaments.models import Tournament

_COLUMNS = ", ".join(f't."{field.column}"' for field in Tournament._meta.concrete_fields)
# A suspension or a rename shows in the standings, and each one adds or ends a sanction. Posts
# count too, so that a page which follows the ETag hears of them.
_VERSION = f"""
    SELECT {_COLUMNS}, u.username, u.display_name,
        (SELECT c.name FROM clubs_club c WHERE c.id = t.club_id),
        (SELECT SUM(e.stamp) FROM tournaments_entrant e WHERE e.tournament_id = t.id),
        (
            SELECT COUNT(*) + COUNT(s.ended_at) FROM accounts_sanction s
            JOIN tournaments_entrant e ON e.user_id = s.user_id AND e.tournament_id = t.id
            WHERE s.kind IN ('suspension', 'rename')
        ),
        (SELECT MAX(p.id) FROM posts_post p WHERE p.board_id = t.id),
        (SELECT COUNT(*) FROM posts_post p WHERE p.board_id = t.id AND p.hidden)
    FROM tournaments_tournament t JOIN accounts_user u ON u.id = t.organiser_id WHERE t.id = %s
"""
_ENTRIES = """
    SELECT e.tournament_id, e.barred, e.state, e.tally, own.game_id, own.forfeit_order
    FROM tournaments_entrant e LEFT JOIN (
        SELECT g.tournament_id, g.stage, s.game_id, s.forfeit_order
        FROM games_seat s JOIN games_game g ON g.id = s.game_id
        WHERE s.user_id = %s AND s.status = 'active'
    ) AS own ON own.tournament_id = e.tournament_id
    WHERE e.user_id = %s AND e.tournament_id IN ({}) ORDER BY own.stage
"""


class Entry(NamedTuple):
    """An account's part in a tournament."""

    barred: bool
    you: Fields


class Snapshot:
    """A version of a tournament. Threads share it, so nobody may change what it holds."""

    def __init__(self, tournament: Tournament, version: str) -> None:
        self.tournament, self._version = tournament, version
        self.heading = projections.heading(tournament)

    @cached_property
    def encoded_standings(self) -> bytes:
        return to_json(projections.standings(tallies.progress(self.tournament)))

    def standings(self) -> list[Fields]:
        lines: list[Fields] = orjson.loads(self.encoded_standings)
        return lines

    def etag(self, *particulars: object) -> str:
        """A name for this version as one viewer gets it."""
        return f'"{hashlib.sha256(repr((self._version, particulars)).encode()).hexdigest()[:32]}"'


def latest(tournament_id: UUID) -> Snapshot:
    if rows := fetch(_VERSION, [tournament_id]):
        return _snapshot(tournament_id, repr(rows[0]))
    raise selectors.no_such_tournament()


@lru_cache(maxsize=32)
def _snapshot(tournament_id: UUID, version: str) -> Snapshot:
    return Snapshot(selectors.stored(tournament_id), version)


def entries(user_id: int, tournament_ids: Collection[UUID]) -> dict[UUID, Entry]:
    """The account's entries in these tournaments."""
    if not tournament_ids:
        return {}
    rows = fetch(_ENTRIES.format(marks(len(tournament_ids))), [user_id, user_id, *tournament_ids])
    return {
        as_uuid(tournament_id): Entry(
            bool(barred),
            {
                "state": state,
                "game": game_id and as_uuid(game_id),
                "forfeited": forfeit_order is not None,
                "forfeits_running": orjson.loads(tally)["forfeits_running"] if tally else 0,
            },
        )
        for tournament_id, barred, state, tally, game_id, forfeit_order in rows
    }


def own_fields(tournament: Tournament, user_id: int, entry: Entry | None) -> Fields:
    """The fields of the view that depend on who asks."""
    inside = tournament.organiser_id == user_id or (entry and not entry.barred)
    return {"invite_code": (inside and tournament.invite_code) or None, "you": entry and entry.you}


def views(tournaments: Sequence[Tournament], user_id: int, *, standings: bool) -> list[Fields]:
    """A page of tournaments that the account may see. One at a time is ranked, to save memory."""
    own = entries(user_id, [each.pk for each in tournaments])
    return [
        projections.heading(each)
        | own_fields(each, user_id, own.get(each.pk))
        | {"standings": orjson.Fragment(Snapshot(each, "").encoded_standings) if standings else []}
        for each in tournaments
    ]
