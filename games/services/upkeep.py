"""What happens to a game with nobody asking: bots move, clocks run out, tables expire."""

import random
from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

from games.bots.levels import Level, choose
from games.engine.events import EndReason, ForfeitReason
from games.engine.game import ends_turn
from games.engine.log import By
from games.engine.rules import TIMEOUTS_TO_FORFEIT
from games.engine.sight import Sight, seat_view
from games.models import Status
from games.projections.log import log_view
from games.services import notices, outages, schedule
from games.services.draft import Draft
from games.services.writing import change
from games.store import log
from games.store.table import Table

_dice = random.Random()


def attend(game_id: UUID, rng: random.Random = _dice, *, simply: bool = False) -> Table:
    """Does the one thing that is due, if any, and sets the game's next due time.

    With `simply` every bot plays as `easy`, which gets a game past a fault in a cleverer one.
    """
    # Read before the game: a heartbeat commits together with the deadlines that it extends.
    heard = outages.last_heartbeat()

    def decide(draft: Draft) -> None:
        table = draft.table
        if table.status == Status.WAITING and table.expires_at and table.expires_at <= draft.now:
            draft.abort(EndReason.EXPIRED)
        elif table.status == Status.ACTIVE and table.waiting_on is None:
            level = table.places[draft.game.round.turn].bot or Level.MEDIUM
            _play_turn(draft, Level.EASY if simply else Level(level), By.BOT, rng)
        elif table.deadline and table.deadline <= draft.now:
            _time_out(draft, table.deadline, heard, rng)
        else:
            _remind(draft)

    return change(game_id, decide).table


def _play_turn(draft: Draft, level: Level, by: By, rng: random.Random) -> None:
    seat = draft.game.round.turn
    earlier = log.read_round(draft.before) if level.reads_log else []
    while True:
        seen = log_view([*earlier, *draft.entries], Sight(seat)) if earlier else []
        move = choose(level, seat_view(draft.game, seat), seen, rng)
        draft.move(seat, move, by)
        if ends_turn(draft.table.rules, move):
            return


def _time_out(draft: Draft, deadline: datetime, heard: datetime | None, rng: random.Random) -> None:
    if heard and heard < deadline:
        # No server has been heard since the deadline, so the player may have had nobody to call.
        silence = draft.now - heard
        draft.update(due_at=draft.now + min(silence / 4, timedelta(seconds=5)))
        return
    seat = draft.game.round.turn
    timeouts = draft.table.places[seat].timeouts + 1
    _play_turn(draft, Level.EASY, By.TIMEOUT, rng)
    draft.count_timeouts(seat, timeouts)
    if timeouts >= TIMEOUTS_TO_FORFEIT and not draft.table.over:
        draft.forfeit(seat, ForfeitReason.TIMEOUT)


def _remind(draft: Draft) -> None:
    """If the worker was away and several reminders are due, only the latest is worth sending."""
    table = draft.table
    reached = [kind for at, kind in schedule.reminders(table) if at <= draft.now]
    if len(reached) > table.reminders:
        draft.update(reminders=len(reached))
        draft.effects.append(partial(notices.remind, table, reached[-1]))
    draft.update(due_at=schedule.next_due(draft.table, draft.now))
