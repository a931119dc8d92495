"""Stepping into a game. The checks run on the very version that the change is made to."""

from functools import partial
from uuid import UUID

from accounts.models import User
from accounts.sanctions import audit
from games.engine.events import EndReason, ForfeitReason
from games.integrity import repair
from games.models import Status
from games.moderation import guards
from games.moderation.guards import Refused
from games.play.draft import Draft
from games.play.tables import stored
from games.play.writing import change
from games.store.damage import Damaged
from games.store.table import Table

_OVER = "This game is already over."


def abort(actor: User, game_id: UUID, reason: str) -> None:
    guards.require(actor, guards.MODERATE_GAME)
    reason = guards.stated(reason)
    record = partial(_record, actor, "abort_game", reason, f"game:{game_id}")

    def decide(draft: Draft) -> None:
        guards.require_no_stake(actor, draft.table)
        if draft.table.over:
            raise Refused(_OVER)
        draft.abort(EndReason.MODERATOR)
        draft.effects.append(record)

    try:
        change(game_id, decide)
    except Damaged:
        guards.require_no_stake_by_seats(actor, game_id)
        if not repair.abort(game_id, record):
            raise Refused(_OVER) from None


def forfeit(actor: User, game_id: UUID, seat: int, reason: str) -> None:
    guards.require(actor, guards.MODERATE_GAME)
    reason = guards.stated(reason)

    def decide(draft: Draft) -> None:
        table = draft.table
        guards.require_no_stake(actor, table)
        if table.status != Status.ACTIVE:
            raise Refused("A seat can be forfeited only while its game is being played.")
        if not 0 <= seat < len(table.places):
            raise Refused(f"This table's seats are 0 to {len(table.places) - 1}.")
        if seat in draft.game.forfeits:
            raise Refused("This seat is already forfeited.")
        user = User.objects.filter(pk=table.places[seat].user_id or 0).first()
        if user:
            guards.require_may_act_on(actor, user)
        draft.forfeit(seat, ForfeitReason.REMOVED)
        subject = f"game:{game_id} seat:{seat}"
        draft.effects.append(partial(_record, actor, "forfeit_seat", reason, subject, user))

    change(game_id, decide)


def look(actor: User, game_id: UUID, reason: str) -> Table:
    """The game, whose hands the actor may now be shown once, up to this version."""
    guards.require(actor, guards.SEE_HIDDEN_CARDS)
    reason = guards.stated(reason)
    table = stored(game_id)
    guards.require_no_stake(actor, table)
    # Before the deal, the one who looks could still take a seat.
    if table.status == Status.WAITING:
        raise Refused("No cards have been dealt yet.")
    _record(actor, "see_hidden_cards", reason, f"game:{game_id} version:{table.version}")
    return table


def _record(actor: User, action: str, reason: str, subject: str, user: User | None = None) -> None:
    audit.record(actor, action, reason, user=user, subject=subject)
