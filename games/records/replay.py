"""The table as it stood after any entry of a game's log."""

from collections import deque
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from games.engine.events import Dealt, EndReason, Event, ForfeitReason, GameEnded, RoundEnded
from games.engine.game import Game, Shuffle, Step, apply, deal_no_more, ends_turn, forfeit, start
from games.engine.log import (
    MOVE_TYPES,
    SEATING_TYPES,
    By,
    EntryType,
    Fields,
    by_hand,
    read_move,
    round_result,
)
from games.engine.round import make_move
from games.engine.rules import ROUND_LIMIT, Rules


class PlaceState(StrEnum):
    OPEN = "open"
    INVITED = "invited"
    TAKEN = "taken"


class Place(NamedTuple):
    state: PlaceState = PlaceState.OPEN
    username: str | None = None
    bot: str | None = None


class Replayed:
    """A table that follows a log, an entry at a time.

    It takes seats, moves, forfeits and the coming of a time limit from the log on trust, and all
    else from the engine.
    """

    def __init__(
        self, rules: Rules, players: int, shuffle: Shuffle, max_rounds: int = ROUND_LIMIT
    ) -> None:
        self.rules = rules
        self.max_rounds = max_rounds
        self.places = [Place()] * players
        self.arrivals: list[int] = []  # The seats that people have, in the order that they sat.
        self.game: Game | None = None
        self.last_round: Fields | None = None
        self.end_reason: EndReason | None = None
        self.winner: int | None = None
        self.timeouts = [0] * players  # Timed-out turns in a row. A forfeit leaves it as it is.
        self.forfeit_reasons = [""] * players
        self._shuffle = shuffle
        # One move can end a round and deal the next. The engine does that in one step, but the
        # table shows each part only when the log has come to it.
        self._ahead: deque[tuple[Game, Event]] = deque()

    @property
    def due(self) -> Event | None:
        """The event that the log must show next, when the last move has not been told in full."""
        return self._ahead[0][1] if self._ahead else None

    @property
    def between_rounds(self) -> bool:
        """Whether a round has just been scored and nobody has reached the target."""
        due = self.due
        if isinstance(due, GameEnded):
            return due.reason is EndReason.ROUND_LIMIT
        return isinstance(due, Dealt)

    def follow(self, entry: Fields) -> Event | None:
        """Take in the next entry. Gives the engine's event for it, or None for a seating entry."""
        if entry["type"] in SEATING_TYPES:
            self._seat(entry["seat"], _place_after(entry))
            return None
        if self.game and self.between_rounds and entry["type"] == EntryType.GAME_END:
            self._ahead.clear()
            late = entry["end_reason"] == EndReason.TIME_LIMIT
            limit = EndReason.TIME_LIMIT if late else EndReason.ROUND_LIMIT
            self.game, (event,) = deal_no_more(self.game, limit)
        elif self._ahead:
            self.game, event = self._ahead.popleft()
        elif entry["type"] == EntryType.GAME_END:
            event = self._abort(EndReason(entry["end_reason"]))
        else:
            self.game, event = self._begin(entry)
        if isinstance(event, RoundEnded):
            self.last_round = round_result(event)
        elif isinstance(event, GameEnded):
            self.winner, self.end_reason = event
        return event

    def _seat(self, seat: int, place: Place) -> None:
        self.places[seat] = place
        self.arrivals = [other for other in self.arrivals if other != seat]
        if place.state is PlaceState.TAKEN and not place.bot:
            self.arrivals.append(seat)

    def _abort(self, reason: EndReason) -> Event:
        if self.game:
            self.game = self.game._replace(end_reason=reason)
        return GameEnded(None, reason)

    def _begin(self, entry: Fields) -> tuple[Game, Event]:
        if self.game is None:
            people = frozenset(seat for seat, place in enumerate(self.places) if not place.bot)
            dealt, (event,) = start(self.rules, len(self.places), people, self._shuffle)
            return dealt, event
        if entry["type"] in MOVE_TYPES:
            return self._move(self.game, entry)
        self.forfeit_reasons[entry["seat"]] = entry["reason"]
        step = forfeit(self.game, entry["seat"], ForfeitReason(entry["reason"]))
        return self._spread(step[0]._replace(end_reason=None), step)

    def _move(self, game: Game, entry: Fields) -> tuple[Game, Event]:
        seat, move = entry["seat"], read_move(entry["type"], entry)
        step = after, events = apply(game, seat, move, self._shuffle, self.max_rounds)
        if by_hand(entry):
            self.timeouts[seat] = 0
        elif entry["by"] == By.TIMEOUT and not entry.get("excused"):
            self.timeouts[seat] += ends_turn(move, seat, after)
        if len(events) > 1:
            after = game._replace(round=make_move(self.rules, game.round, move, self._shuffle)[0])
        return self._spread(after, step)

    def _spread(self, after_first: Game, step: Step) -> tuple[Game, Event]:
        """Give a step's first event, and queue the others, each with the game as it leaves it."""
        settled, (first, *others) = step
        for event in others:
            scored = isinstance(event, RoundEnded)
            game = after_first._replace(scores=settled.scores) if scored else settled
            self._ahead.append((game, event))
        return after_first, first


def replay(
    rules: Rules,
    players: int,
    shuffle: Shuffle,
    entries: Iterable[Fields],
    max_rounds: int = ROUND_LIMIT,
) -> Replayed:
    """The table after `entries`, which are the start of a log with nothing hidden."""
    table = Replayed(rules, players, shuffle, max_rounds)
    for entry in entries:
        table.follow(entry)
    return table


def _place_after(entry: Fields) -> Place:
    if entry["type"] == EntryType.JOIN:
        return Place(PlaceState.TAKEN, entry.get("username"), entry.get("bot"))
    if entry["type"] == EntryType.INVITE:
        return Place(PlaceState.INVITED, entry.get("username"))
    return Place()
