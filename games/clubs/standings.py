"""A club's standings. They read two results of each member, however many games there have been."""

from datetime import UTC, datetime
from typing import NamedTuple
from uuid import UUID

from config.db.sql import fetch
from games.clubs.results import POINT
from games.engine.log import Fields

_FIRST, _LAST = datetime(2000, 1, 1, tzinfo=UTC), datetime(9999, 1, 1, tzinfo=UTC)
_LATEST = """(
    SELECT r.id FROM clubs_result r
    WHERE r.club_id = m.club_id AND r.user_id = m.user_id AND r.finished_at {} %s
    ORDER BY r.finished_at DESC, r.id DESC LIMIT 1
)"""
# MATERIALIZED has each member's two rows found once, and the rest then looked up by key.
_TOTALS = f"""
    WITH ends AS MATERIALIZED (
        SELECT m.user_id, {_LATEST.format("<")} AS opening, {_LATEST.format("<=")} AS closing
        FROM clubs_member m WHERE m.club_id = %s AND NOT m.removed
    )
    SELECT u.username, u.display_name, u.is_bot_account,
        closing.total_games - COALESCE(opening.total_games, 0),
        closing.total_wins - COALESCE(opening.total_wins, 0),
        closing.total_points - COALESCE(opening.total_points, 0)
    FROM ends JOIN accounts_user u ON u.id = ends.user_id
    JOIN clubs_result closing ON closing.id = ends.closing
    LEFT JOIN clubs_result opening ON opening.id = ends.opening
"""


class Line(NamedTuple):
    username: str
    display_name: str | None
    is_bot_account: bool
    games: int
    wins: int
    points: int  # In the units of `POINT`.
    rank: int

    @property
    def sort_key(self) -> tuple[int, int, str]:
        return -self.points, -self.wins, self.username.lower()

    def view(self) -> Fields:
        return self._asdict() | {"points": self.points / POINT}


def of(club_id: UUID, since: datetime | None = None, until: datetime | None = None) -> list[Line]:
    """The members who finished a game in that time, best first. Equal points share a rank."""
    rows = fetch(_TOTALS, [since or _FIRST, until or _LAST, club_id])
    lines = [
        Line(name, shown or None, bool(is_bot), games, wins, points, 0)
        for name, shown, is_bot, games, wins, points in rows
        if games > 0
    ]
    lines.sort(key=lambda line: line.sort_key)
    ranks: dict[int, int] = {}
    return [
        Line(*line[:-1], ranks.setdefault(line.points, place))
        for place, line in enumerate(lines, start=1)
    ]
