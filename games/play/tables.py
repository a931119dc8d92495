"""One game, for a caller who may see it."""

from uuid import UUID

from django.utils.translation import gettext as _

from config.api.problems import Problem
from games.models import Status
from games.projections.access import may_see
from games.store import clubs
from games.store.load import load
from games.store.table import Table


def no_such_game() -> Problem:
    """The refusal for a missing game, and for a private one, whose existence is private too."""
    return Problem(
        "not_found", _("There is no such game, or it is private. Check its id and code.")
    )


def stored(game_id: UUID | None) -> Table:
    if game_id and (table := load(game_id)):
        return table
    raise no_such_game()


def visible(game_id: UUID, user_id: int, invite_code: str = "") -> Table:
    return require_sight(stored(game_id), user_id, invite_code)


def require_sight(table: Table, user_id: int, invite_code: str = "") -> Table:
    if may_see(table, user_id, invite_code):
        return table
    if table.club and clubs.has_member(table.club, user_id):
        return table
    if table.club or user_id not in table.removed:
        raise no_such_game()
    started = table.game is not None
    detail = (
        _("The host freed your seat, and the game started without you.")
        if started
        else _("The host removed you from this table.")
    )
    raise Problem("not_found", detail, removed=True, started=started)


def require_seat(table: Table, user_id: int) -> int:
    seat = table.seat_of(user_id)
    if seat is None:
        require_sight(table, user_id)
        if table.status == Status.WAITING:
            raise Problem("not_seated", _("You have no seat in this game. Join it first."))
        raise Problem("not_seated", _("You have no seat in this game. You can only watch."))
    return seat
