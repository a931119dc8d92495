"""What a seated player does in a running game."""

from uuid import UUID

from django.utils.translation import gettext as _

from config.api.problems import Problem
from games.engine.events import ForfeitReason
from games.engine.log import By
from games.engine.moves import Move
from games.models import Status
from games.play import outages, pause
from games.play.draft import Draft
from games.play.tables import require_seat
from games.play.writing import Outcome, change
from games.store import log
from games.store.commit import Conflict
from games.store.receipts import Key
from games.store.table import Table


def move(
    game_id: UUID, user_id: int, wanted: Move, version: int | None = None, key: Key | None = None
) -> Outcome:
    def decide(draft: Draft) -> None:
        if draft.out_of_time and not draft.table.over:
            _allow_for_pause(draft.table)
            _allow_for_outage(draft)
        play(draft, user_id, wanted, version)

    outcome = change(game_id, decide, key)
    if done := outcome.repeat_of:
        return outcome._replace(entries=log.read(log.Range(game_id, done.first - 1, done.last)))
    return outcome


def play(draft: Draft, user_id: int, wanted: Move, version: int | None = None) -> None:
    """Makes a player's own move. Raises a Problem or IllegalMove."""
    table = draft.table
    seat = playing_seat(table, user_id)
    if version is not None and version != table.version:
        detail = _("The game is at version {actual}, not {sent}. Read it again, then move.")
        raise Problem("stale_version", detail.format(actual=table.version, sent=version))
    draft.move(seat, wanted, By.PLAYER)
    draft.count_timeouts(seat, 0)


def _allow_for_pause(table: Table) -> None:
    """Raises Conflict if the time limit passed in a pause, after putting it off."""
    if (began := pause.since()) and table.ends_at and table.ends_at > began:
        pause.put_off([table.id], began)
        raise Conflict


def _allow_for_outage(draft: Draft) -> None:
    """Raises Conflict if the time limit passed in an outage that has not yet put it off."""
    heard = outages.heard_for(draft.table.id)
    if heard and draft.now - heard > outages.OUTAGE:
        outages.beat()
        raise Conflict


def resign(game_id: UUID, user_id: int, key: Key | None = None) -> Table:
    def decide(draft: Draft) -> None:
        draft.forfeit(playing_seat(draft.table, user_id), ForfeitReason.RESIGNED)

    return change(game_id, decide, key).table


def playing_seat(table: Table, user_id: int) -> int:
    """The seat that the account plays in a running game. Raises a Problem if there is none."""
    seat = require_seat(table, user_id)
    if table.status == Status.WAITING:
        raise Problem("game_not_active", _("The game has not started. Wait for it, or leave."))
    if table.over:
        raise Problem("game_not_active", _("The game is over. Ask for a rematch."))
    if table.game and seat in table.game.forfeits:
        raise Problem("forfeited", _("Your seat is forfeited, and a bot plays it. You may watch."))
    return seat
