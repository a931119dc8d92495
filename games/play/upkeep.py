"""What happens with nobody asking: bots, plans and autoplay move, clocks run out, tables expire."""

import random
from collections.abc import Mapping
from datetime import datetime, timedelta
from uuid import UUID

from games.bots.levels import Level, choose
from games.engine.events import EndReason, ForfeitReason
from games.engine.log import By, Fields
from games.engine.moves import Move
from games.engine.plan import first_play
from games.engine.rules import TIMEOUTS_TO_FORFEIT
from games.engine.sight import SeatView, Sight, seat_view
from games.models import Status
from games.play import away, outages, pause, schedule
from games.play.draft import Draft
from games.play.writing import change
from games.projections.log import log_view
from games.store import log
from games.store.table import Table

# Of plans and autoplay in one commit. It bounds the statement, and the wait of other games.
MAX_TURNS = 50
LOOK_WHILE_PAUSED = timedelta(seconds=5)

_dice = random.Random()


class NeedsSearch(Exception):
    """An expert has a choice to make. Search elsewhere, and attend to the game with the move."""

    def __init__(self, host_id: int, view: SeatView, seen: list[Fields]) -> None:
        super().__init__()
        self.host_id, self.view, self.seen = host_id, view, seen


def attend(
    game_id: UUID,
    rng: random.Random = _dice,
    *,
    simply: bool = False,
    searched: Mapping[SeatView, Move] | None = None,
) -> Table:
    """Does the one thing that is due, if any, and sets the game's next due time.

    With `simply` every bot plays as `easy`, which gets a game past a fault in a cleverer one.
    An expert takes its move from `searched`. Raises NeedsSearch if that has none for what it sees.
    """
    if paused := pause.since():
        pause.put_off([game_id], paused)
    # Read before the game: a heartbeat commits together with the deadlines that it extends.
    heard = outages.heard_for(game_id)

    def decide(draft: Draft) -> None:
        table = draft.table
        if paused and _waits_for_a_clock(draft):
            soonest = draft.now + LOOK_WHILE_PAUSED
            draft.update(due_at=max(schedule.next_due(table, draft.now) or soonest, soonest))
        elif table.status == Status.WAITING and table.expires_at and table.expires_at <= draft.now:
            draft.abort(EndReason.EXPIRED)
        elif table.status != Status.ACTIVE:
            _remind(draft)
        elif draft.out_of_time:
            if not _waits_for_a_server(draft, table.ends_at, heard):
                _play_round_out(draft, rng, simply)
        elif table.on_turn is None and _level(draft) is Level.EXPERT and not simply:
            _play_expert(draft, searched or {})
        elif table.on_turn is None:
            _play_bot(draft, rng, simply)
        elif table.automatic_move:
            _play_for_people(draft)
        elif table.deadline and table.deadline <= draft.now:
            if not (away.catch_up(draft) or _waits_for_a_server(draft, table.deadline, heard)):
                _time_out(draft, rng, simply)
        else:
            _remind(draft)

    return change(game_id, decide).table


def _waits_for_a_clock(draft: Draft) -> bool:
    """Whether the game is open, and no bot, plan or autoplay has a move to make in it."""
    table = draft.table
    if table.status != Status.ACTIVE:
        return table.status == Status.WAITING
    return draft.out_of_time or table.waiting_on is not None


def _level(draft: Draft) -> Level:
    return Level(draft.table.places[draft.game.round.turn].bot or Level.MEDIUM)


def _play_bot(draft: Draft, rng: random.Random, simply: bool) -> None:
    level = Level.EASY if simply else _level(draft)
    # A round that the time limit ends is played out in one commit, which can wait for no search.
    _play_turn(draft, Level.HARD if level is Level.EXPERT else level, By.BOT, rng)


def _play_expert(draft: Draft, searched: Mapping[SeatView, Move]) -> None:
    """Plays a turn to its end, or up to a choice that has not been searched."""
    seat = draft.game.round.turn
    while True:
        view = seat_view(draft.game, seat)
        legal = view.legal_moves
        if not (move := legal[0] if len(legal) == 1 else searched.get(view)):
            break
        if draft.move(seat, move, By.BOT):
            return
    if not draft.entries:
        seen = log_view(log.read_round(draft.table), Sight(seat))
        raise NeedsSearch(draft.table.host_id, view, seen)


def _play_turn(draft: Draft, level: Level, by: By, rng: random.Random, **marks: bool) -> None:
    """Plays a turn to its end: by the seat's plan where it has a playable card, else as `level`."""
    seat = draft.game.round.turn
    plan = draft.table.places[seat].plan
    earlier = log.read_round(draft.before) if level.reads_log else []
    while True:
        seen = log_view([*earlier, *draft.entries], Sight(seat)) if earlier else []
        move = first_play(draft.game, plan) if plan else None
        move = move or choose(level, seat_view(draft.game, seat), seen, rng)
        if draft.move(seat, move, by, **marks):
            return


def _play_for_people(draft: Draft) -> None:
    """Takes the turns of plans and autoplay, until a person or a bot must move."""
    turns = 0
    while turns < MAX_TURNS and (move := draft.table.automatic_move):
        seat = draft.game.round.turn
        mark = "planned" if draft.table.places[seat].plan else "auto"
        turns += draft.move(seat, move, By.PLAYER, **{mark: True})


def _play_late_turn(draft: Draft, rng: random.Random, simply: bool, **marks: bool) -> None:
    _play_turn(draft, Level.EASY if simply else Level.MEDIUM, By.TIMEOUT, rng, **marks)


def _play_round_out(draft: Draft, rng: random.Random, simply: bool) -> None:
    while not draft.table.over:
        if draft.table.on_turn is None:
            _play_bot(draft, rng, simply)
        else:
            _play_late_turn(draft, rng, simply, excused=True)


def _waits_for_a_server(draft: Draft, due: datetime | None, heard: datetime | None) -> bool:
    """Looks again soon if no server has been heard since `due`: players had nobody to call."""
    if not (due and heard and heard < due):
        return False
    silence = draft.now - heard
    draft.update(due_at=draft.now + min(silence / 4, timedelta(seconds=5)))
    return True


def _time_out(draft: Draft, rng: random.Random, simply: bool) -> None:
    seat = draft.game.round.turn
    if schedule.excused(draft.table, seat):
        _play_late_turn(draft, rng, simply, excused=True)
        return
    timeouts = draft.table.places[seat].timeouts + 1
    _play_late_turn(draft, rng, simply)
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
