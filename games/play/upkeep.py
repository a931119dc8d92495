"""What happens with nobody asking: bots and autoplay move, clocks run out, tables expire."""

import random
from datetime import datetime, timedelta
from uuid import UUID

from games.bots.levels import Level, choose
from games.engine.events import EndReason, ForfeitReason
from games.engine.log import By
from games.engine.rules import TIMEOUTS_TO_FORFEIT
from games.engine.sight import Sight, seat_view
from games.models import Status
from games.play import away, outages, schedule
from games.play.draft import Draft
from games.play.writing import change
from games.projections.log import log_view
from games.store import log
from games.store.table import Table

_dice = random.Random()


def attend(game_id: UUID, rng: random.Random = _dice, *, simply: bool = False) -> Table:
    """Does the one thing that is due, if any, and sets the game's next due time.

    With `simply` every bot plays as `easy`, which gets a game past a fault in a cleverer one.
    """
    # Read before the game: a heartbeat commits together with the deadlines that it extends.
    heard = outages.heard_for(game_id)

    def decide(draft: Draft) -> None:
        table = draft.table
        if table.status == Status.WAITING and table.expires_at and table.expires_at <= draft.now:
            draft.abort(EndReason.EXPIRED)
        elif table.status != Status.ACTIVE:
            _remind(draft)
        elif draft.out_of_time:
            if not _waits_for_a_server(draft, table.ends_at, heard):
                _play_round_out(draft, rng, simply)
        elif table.on_turn is None:
            _play_bot(draft, rng, simply)
        elif table.automatic_move:
            _autoplay(draft)
        elif table.deadline and table.deadline <= draft.now:
            if not (away.catch_up(draft) or _waits_for_a_server(draft, table.deadline, heard)):
                _time_out(draft, rng)
        else:
            _remind(draft)

    return change(game_id, decide).table


def _play_bot(draft: Draft, rng: random.Random, simply: bool) -> None:
    level = draft.table.places[draft.game.round.turn].bot or Level.MEDIUM
    _play_turn(draft, Level.EASY if simply else Level(level), By.BOT, rng)


def _play_turn(draft: Draft, level: Level, by: By, rng: random.Random, **marks: bool) -> None:
    seat = draft.game.round.turn
    earlier = log.read_round(draft.before) if level.reads_log else []
    while True:
        seen = log_view([*earlier, *draft.entries], Sight(seat)) if earlier else []
        move = choose(level, seat_view(draft.game, seat), seen, rng)
        if draft.move(seat, move, by, **marks):
            return


def _autoplay(draft: Draft) -> None:
    """Plays the turn for as long as it offers no choice."""
    while move := draft.table.automatic_move:
        if draft.move(draft.game.round.turn, move, By.PLAYER, auto=True):
            return


def _play_round_out(draft: Draft, rng: random.Random, simply: bool) -> None:
    while not draft.table.over:
        if draft.table.on_turn is None:
            _play_bot(draft, rng, simply)
        else:
            _play_turn(draft, Level.EASY, By.TIMEOUT, rng, excused=True)


def _waits_for_a_server(draft: Draft, due: datetime | None, heard: datetime | None) -> bool:
    """Looks again soon if no server has been heard since `due`: players had nobody to call."""
    if not (due and heard and heard < due):
        return False
    silence = draft.now - heard
    draft.update(due_at=draft.now + min(silence / 4, timedelta(seconds=5)))
    return True


def _time_out(draft: Draft, rng: random.Random) -> None:
    seat = draft.game.round.turn
    if schedule.excused(draft.table, seat):
        _play_turn(draft, Level.EASY, By.TIMEOUT, rng, excused=True)
        return
    timeouts = draft.table.places[seat].timeouts + 1
    _play_turn(draft, Level.EASY, By.TIMEOUT, rng)
    draft.count_timeouts(seat, timeouts)
    if timeouts >= TIMEOUTS_TO_FORFEIT and not draft.table.over:
        draft.forfeit(seat, ForfeitReason.TIMEOUT)


def _remind(draft: Draft) -> None:
    """Counts the turn's reminders that have come due, and sets the time of the next look."""
    table = draft.table
    reached = schedule.reminders_reached(table, draft.now)
    if reached > table.reminders:
        draft.update(reminders=reached)
    draft.update(due_at=schedule.next_due(draft.table, draft.now))
