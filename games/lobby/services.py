"""A table before the deal: joining and leaving it, and what its host may do."""

from typing import Any
from uuid import UUID

from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.models import User
from config.api.problems import Problem, invalid
from games.engine.events import EndReason
from games.engine.log import EntryType
from games.lobby import seating
from games.models import MoveLogEntry, SeatState, Status, Visibility
from games.play.draft import Draft
from games.play.tables import require_seat, require_sight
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


def take_seat(draft: Draft, user: User, entropy: str, *, leeway: str | None = None) -> None:
    table = draft.table
    if table.seat_of(user.pk) is not None:
        return
    _require_waiting(table)
    seat = table.place_of(user.pk)
    if seat is None:
        seat = _open_seat(table)
        if user.pk in table.removed:
            raise Problem("removed", _("The host removed you from this table. Ask to be invited."))
    seating.sit(draft, seat, user, entropy, leeway=leeway)


def leave(game_id: UUID, user_id: int, key: Key | None) -> None:
    def decide(draft: Draft) -> None:
        seat = require_sight(draft.table, user_id).place_of(user_id)
        if seat is None:
            raise Problem("not_seated", _("You have no seat or invitation at this table."))
        if draft.table.status == Status.ACTIVE:
            detail = _("The game has started. To give up a running game, resign.")
            raise Problem("game_not_waiting", detail)
        _require_waiting(draft.table)
        give_up_seat(draft, seat)

    change(game_id, decide, key)


def give_up_seat(
    draft: Draft, seat: int, closing: EndReason = EndReason.HOST_LEFT, **marks: Any
) -> None:
    """Frees a seat, whose entry gets `marks`. If it is the host's, the table may close.

    A public table with no invitation passes to whoever sat down first. A host who closes one keeps
    their seat, and so has it in their history, unless it was only a quick match that found nobody.
    """
    table = draft.table
    others = [user_id for user_id in table.seated_ids if user_id != table.host_id]
    invited = any(place.state == SeatState.INVITED for place in table.places)
    if seat != table.host_seat:
        draft.free(seat, **marks)
    elif others and not invited and table.visibility == Visibility.PUBLIC:
        draft.free(seat, **marks)
        draft.update(host_id=_first_to_sit(table, others))
    else:
        if table.host.matched and not invited:
            draft.free(seat, **marks)
        draft.abort(closing)


def _first_to_sit(table: Table, user_ids: list[int]) -> int:
    joins = MoveLogEntry.objects.filter(game=table.id, type=EntryType.JOIN, user__in=user_ids)
    latest = dict(joins.order_by().values_list("user").annotate(Max("seq")))
    return min(user_ids, key=latest.__getitem__)


def start(
    game_id: UUID, user_id: int, level: str, entropy: str = "", key: Key | None = None
) -> Table:
    def decide(draft: Draft) -> None:
        table = _hosted(draft.table, user_id)
        if table.rated:
            raise Problem("rated_needs_people", _("A rated game has no bots. Wait for it to fill."))
        draft.update_place(require_seat(table, user_id), entropy=entropy)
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
        guest = seating.guest_named(username, "username", table.club)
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
            detail = _("This table's seats are 0 to {last}.").format(last=len(table.places) - 1)
            raise Problem("not_found", detail)
        if seat == table.host_seat:
            raise invalid("seat", _("That seat is yours. To give it up, leave the table."))
        place = table.places[seat]
        if place.state == SeatState.OPEN:
            return
        other_name = username and (place.username or "").lower() != username.lower()
        if other_name or (bot and not place.bot):
            raise Problem("seat_changed", _("Someone else has that seat by now. Look again."))
        draft.free(seat, removed=True)

    return change(game_id, decide).table


def _hosted(table: Table, user_id: int) -> Table:
    if require_sight(table, user_id).host_id != user_id:
        raise Problem("not_host", _("Only the host of this table may do that."))
    _require_waiting(table)
    return table


def _require_waiting(table: Table) -> None:
    if table.status != Status.WAITING:
        detail = _("The game is over.") if table.over else _("The game has started.")
        raise Problem("game_not_waiting", detail)


def _open_seat(table: Table) -> int:
    for seat, place in enumerate(table.places):
        if place.state == SeatState.OPEN:
            return seat
    raise Problem("game_full", _("Every seat is taken or held for someone. Try another table."))
