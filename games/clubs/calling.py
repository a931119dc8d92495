"""Telling a club's members of a table that waits for players."""

from uuid import UUID

from django.utils.translation import gettext as _

from accounts import outbox
from accounts.profile import blocks
from config.api.problems import Problem, invalid
from games.clubs import selectors
from games.models import SeatState, Status
from games.play import tables
from games.play.writing import once
from games.store import receipts
from games.store.receipts import Done


def call(club_id: UUID, user_id: int, game_id: UUID) -> None:
    """Tells every member who could sit down there. Nobody hears of one table twice."""
    selectors.member(club_id, user_id)
    table = tables.visible(game_id, user_id)
    if not table.club or table.club.id != club_id:
        raise invalid("game", _("That table is not in this club."))
    tables.require_seat(table, user_id)

    def write() -> Done:
        if table.status != Status.WAITING:
            raise Problem("game_not_waiting", _("That table no longer waits for players."))
        if not any(place.state == SeatState.OPEN for place in table.places):
            raise Problem("game_full", _("Every seat is taken or held for someone."))
        told = set(selectors.member_ids(club_id)) - {*table.user_ids, *table.removed}
        for sitting in table.user_ids:
            told -= blocks.between(sitting, told)
        context = {"game": str(game_id), "version": table.version, "club": str(club_id)}
        outbox.post(outbox.Event.CLUB_TABLE, told, context)
        return Done(game_id)

    # The key is the table's own, whoever asks.
    once(receipts.key_for(0, "call", str(game_id), {}), write)
