"""Who may see a game, and whose cards. Worked out from the table each time, and never kept."""

from hmac import compare_digest

from games.engine.sight import EVERYTHING, Sight
from games.models import Status, Visibility
from games.store.table import Table


def may_see(table: Table, user_id: int, invite_code: str = "", *, member: bool = False) -> bool:
    """`member` says that the account is in the table's club, which only the database knows."""
    if table.club:
        seat = table.seat_of(user_id) if table.over else table.place_of(user_id)
        return member or seat is not None
    return (
        table.visibility == Visibility.PUBLIC
        or table.place_of(user_id) is not None
        or user_id in table.audience
        or (table.status == Status.WAITING and opens(table, invite_code))
    )


def opens(table: Table, invite_code: str) -> bool:
    return same_code(invite_code, table.invite_code)


def same_code(given: str, right: str) -> bool:
    typed = given.strip().lower().encode()
    return bool(typed) and compare_digest(typed, right.encode())


def sight_of(table: Table, user_id: int | None) -> Sight:
    return EVERYTHING if table.over else Sight(table.seat_of(user_id))
