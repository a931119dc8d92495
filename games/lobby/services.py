"""A table before the deal: joining and leaving it, and what its host may do."""

from uuid import UUID

from accounts.models import User
from config.api.problems import Problem, invalid
from games.engine.events import EndReason
from games.lobby import seating
from games.models import SeatState, Status
from games.play.draft import Draft
from games.play.tables import require_sight
from games.play.writing import change
from games.projections.access import opens
from games.store.receipts import Key
from games.store.table import Place, Table


def join(
    game_id: UUID, user: User, invite_code: str = "", entropy: str = "", key: Key | None = None
) -> Table:
    def decide(draft: Draft) -> None:
        # Someone with the code who comes too late is told so, though they may not look.
        if not opens(draft.table, invite_code):
            require_sight(draft.table, user.pk)
        take_seat(draft, user, entropy)

    # A repeat may come from someone who has left since.
    return require_sight(change(game_id, decide, key).table, user.pk, invite_code)


def take_seat(draft: Draft, user: User, entropy: str) -> None:
    table = draft.table
    if table.seat_of(user.pk) is not None:
        return
    _require_waiting(table)
    seat = table.place_of(user.pk)
    if seat is None:
        seat = _open_seat(table)
        if user.pk in table.removed:
            raise Problem("removed", "The host removed you from this table. Ask to be invited.")
    seating.sit(draft, seat, user, entropy)


def leave(game_id: UUID, user_id: int, key: Key | None) -> None:
    def decide(draft: Draft) -> None:
        seat = require_sight(draft.table, user_id).place_of(user_id)
        if seat is None:
            raise Problem("not_seated", "You have no seat or invitation at this table.")
        _require_waiting(draft.table, " To give up a running game, resign.")
        give_up_seat(draft, seat)

    change(game_id, decide, key)


def give_up_seat(draft: Draft, seat: int) -> None:
    """Frees a seat. A host keeps theirs and the game is aborted, so it stays in their history."""
    if seat == 0:
        draft.abort(EndReason.HOST_LEFT)
    else:
        draft.free(seat)


def start(
    game_id: UUID, user_id: int, level: str, entropy: str = "", key: Key | None = None
) -> Table:
    def decide(draft: Draft) -> None:
        table = _hosted(draft.table, user_id)
        if table.rated:
            raise Problem("rated_needs_people", "A rated game has no bots. Wait for it to fill.")
        draft.update_place(0, entropy=entropy)
        empty = [seat for seat, place in enumerate(table.places) if place.state != SeatState.TAKEN]
        for seat in empty:
            if table.places[seat].state == SeatState.INVITED:
                draft.free(seat, removed=True)
        for seat in empty:
            draft.seat(seat, Place(SeatState.TAKEN, bot=level))

    return change(game_id, decide, key).table


def invite(game_id: UUID, user_id: int, username: str, key: Key | None) -> Table:
    def decide(draft: Draft) -> None:
        table = _hosted(draft.table, user_id)
        guest = seating.guest_named(username, "username")
        if table.place_of(guest.pk) is None:
            seating.hold(draft, _open_seat(table), guest)

    return change(game_id, decide, key).table


def remove(
    game_id: UUID, user_id: int, seat: int, username: str | None = None, *, bot: bool = False
) -> Table:
    """Frees a seat. With `username` or `bot`, only if nobody else has it by now."""

    def decide(draft: Draft) -> None:
        table = _hosted(draft.table, user_id)
        if seat >= len(table.places):
            raise Problem("not_found", f"This table's seats are 0 to {len(table.places) - 1}.")
        if seat == 0:
            raise invalid("seat", "That seat is yours. To call the game off, leave it.")
        place = table.places[seat]
        if place.state == SeatState.OPEN:
            return
        other_name = username and (place.username or "").lower() != username.lower()
        if other_name or (bot and not place.bot):
            raise Problem("seat_changed", "Someone else has that seat by now. Look again.")
        draft.free(seat, removed=True)

    return change(game_id, decide).table


def _hosted(table: Table, user_id: int) -> Table:
    if require_sight(table, user_id).seat_of(user_id) != 0:
        raise Problem("not_host", "Only the host of this table may do that.")
    _require_waiting(table)
    return table


def _require_waiting(table: Table, advice: str = "") -> None:
    if table.status != Status.WAITING:
        detail = "The game is over." if table.over else f"The game has started.{advice}"
        raise Problem("game_not_waiting", detail)


def _open_seat(table: Table) -> int:
    for seat, place in enumerate(table.places):
        if place.state == SeatState.OPEN:
            return seat
    raise Problem("game_full", "Every seat is taken or held for someone. Try another table.")
