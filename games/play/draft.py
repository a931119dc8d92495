"""A change to one game in the making: the table as it will be, and the entries that say why."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from games.engine import game as engine
from games.engine.events import EndReason, Event, ForfeitReason, GameEnded, RoundEnded
from games.engine.log import By, EntryType, Fields, round_result, write
from games.engine.moves import Move
from games.engine.plan import remainder
from games.engine.round import Round, make_move
from games.models import SeatState, Status
from games.play import schedule
from games.records.format import FORMAT_VERSION
from games.store.table import Entry, Place, Table

_POSITIONS = {name: position for position, name in enumerate(Table._fields)}


class Draft:
    """Collects changes to a table in memory, so one that loses a race is simply thrown away."""

    def __init__(self, table: Table, now: datetime) -> None:
        self.before = self.table = table
        self.now = now
        self.entries: list[Entry] = []
        self.ended_rounds: list[Round] = []
        # Run in the commit's transaction, after its writes. One that raises undoes them.
        self.effects: list[Callable[[], None]] = []

    @property
    def game(self) -> engine.Game:
        assert self.table.game, "Nothing has been dealt."
        return self.table.game

    @property
    def out_of_time(self) -> bool:
        """Whether the time limit has come, which makes this round the last."""
        return self.table.ends_at is not None and self.table.ends_at <= self.now

    def update(self, **fields: Any) -> None:
        # Quicker than `_replace`, which looks for each of a table's many fields.
        values = list(self.table)
        for name, value in fields.items():
            values[_POSITIONS[name]] = value
        self.table = Table._make(values)

    def update_place(self, seat: int, **fields: Any) -> None:
        self._put(seat, self.table.places[seat]._replace(**fields))

    def seat(self, seat: int, place: Place) -> None:
        """Holds a seat for someone or gives it to them, and deals if that fills the table."""
        self._put(seat, place)
        self.update(removed=self.table.removed - {place.user_id})
        self._log_seating(
            EntryType.JOIN if place.state == SeatState.TAKEN else EntryType.INVITE, seat
        )
        if all(each.state == SeatState.TAKEN for each in self.table.places):
            self._deal()

    def free(self, seat: int, *, removed: bool = False, **marks: Any) -> None:
        place = self.table.places[seat]
        taken = place.state == SeatState.TAKEN
        if removed and place.user_id:
            self.update(removed=self.table.removed | {place.user_id})
        extra = marks | {"removed": True} if removed else marks
        self._log_seating(EntryType.LEAVE if taken else EntryType.DECLINE, seat, **extra)
        self._put(seat, Place())

    def move(self, seat: int, move: Move, by: By, **marks: bool) -> bool:
        """Makes a move, and says whether it ended the turn. Raises IllegalMove.

        The move's entry gets `marks`, such as `auto`.
        """
        before, table = self.game, self.table
        game, (moved, *following) = engine.apply(
            before, seat, move, table.shuffle, table.max_rounds, self.out_of_time
        )
        if game.round.number != before.round.number:
            self.ended_rounds.append(make_move(game.rules, before.round, move, table.shuffle)[0])
        if ended_turn := engine.ends_turn(move, seat, game):
            self._start_turn(game)
        else:
            self.update(game=game)
        if following:
            self._trim_plans()
        elif move.card:
            self._trim_plan(seat)
        self._log_event(moved, by=by, **marks)
        for event in following:
            self._log_event(event)
        return ended_turn

    def count_timeouts(self, seat: int, timeouts: int) -> None:
        if self.table.places[seat].timeouts != timeouts:
            self.update_place(seat, timeouts=timeouts)

    def forfeit(self, seat: int, reason: ForfeitReason) -> None:
        game, events = engine.forfeit(self.game, seat, reason)
        self.update(game=game)
        self.update_place(seat, forfeit_reason=reason)
        self._trim_plans()
        for event in events:
            self._log_event(event)

    def abort(self, reason: EndReason) -> None:
        self._log_event(GameEnded(None, reason))
        game = self.table.game
        self.update(status=Status.ABORTED, game=game and game._replace(end_reason=reason))
        self._trim_plans()

    def _deal(self) -> None:
        table = self.table
        people = frozenset(seat for seat, place in enumerate(table.places) if place.user_id)
        game, (dealt,) = engine.start(table.rules, len(table.places), people, table.shuffle)
        self.update(status=Status.ACTIVE, expires_at=None)
        if table.time_limit_seconds:
            self.update(ends_at=self.now + timedelta(seconds=table.time_limit_seconds))
        self._start_turn(game)
        self._log_event(dealt)

    def _start_turn(self, game: engine.Game) -> None:
        deadline = schedule.deadline(self.table, game.round.turn, self.now)
        self.update(game=game, deadline=deadline, reminders=0)

    def _trim_plans(self) -> None:
        for seat in range(len(self.table.places)):
            self._trim_plan(seat)

    def _trim_plan(self, seat: int) -> None:
        """Takes played cards out of a seat's plan, or ends it if its round or seat is gone."""
        plan = self.table.places[seat].plan
        if plan and (left := remainder(plan, self.game, seat)) != plan:
            self.update_place(seat, plan=left)

    def _put(self, seat: int, place: Place) -> None:
        places = self.table.places
        self.update(places=(*places[:seat], place, *places[seat + 1 :]))

    def _log_event(self, event: Event, **extra: Any) -> None:
        type_, round_number, seat, fields = write(event)
        self._log(type_, round_number, seat, fields | extra)
        if isinstance(event, RoundEnded):
            self.update(last_round=round_result(event))
        elif isinstance(event, GameEnded):
            self.update(
                status=Status.FINISHED,
                winner=event.winner,
                end_reason=event.reason,
                record_format=FORMAT_VERSION,
                finished_at=self.now,
                deadline=None,
                expires_at=None,
            )

    def _log_seating(self, type_: EntryType, seat: int, **extra: Any) -> None:
        place = self.table.places[seat]
        self._log(type_, None, seat, {"bot": place.bot or None} | extra, place)

    def _log(
        self,
        type_: EntryType,
        round_number: int | None,
        seat: int | None,
        fields: Fields,
        who: Place | None = None,
    ) -> None:
        seq = self.before.version + len(self.entries) + 1
        user = (who.user_id, who.username) if who else (None, None)
        self.entries.append(Entry(seq, type_, self.now, round_number, seat, *user, fields))
