"""A game as the server thinks of it: the engine's state, and who sits where. Immutable."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from accounts.models.user import Autoplay
from games.engine.autoplay import forced_move
from games.engine.cards import Cards
from games.engine.fairness import FairShuffle
from games.engine.game import Game, ranks
from games.engine.log import Fields
from games.engine.moves import Move
from games.engine.plan import Plan, planned_move
from games.engine.rules import Rules
from games.models import OPEN, SeatState, Status
from games.store.clubs import Club

_FORCED = Autoplay.FORCED  # Python 3.11 is slow to look a member up.


class Place(NamedTuple):
    """A seat and its occupant. A deleted account keeps its `user_id` and has no `username`."""

    state: str = SeatState.OPEN
    user_id: int | None = None
    username: str | None = None
    bot: str = ""
    entropy: str = ""
    timeouts: int = 0
    autoplay: str = Autoplay.OFF
    away_until: datetime | None = None  # It stays once it has passed.
    is_bot_account: bool | None = None  # None where there is no account.
    forfeit_reason: str = ""
    rating_change: int | None = None
    matched: bool = False  # Seated by quick match.
    leeway: str = ""  # What quick match may still change for it.
    plan: Plan | None = None  # As secret as the hand.
    plan_edits: int = 0  # How often the player has set or ended one.
    webhooks: bool = True  # Whether the account may have one. Only `load` knows that it has none.
    display_name: str | None = None  # Empty or None where there is none.


class Table(NamedTuple):
    """A game's terms, places and cards. Each field but the first four is the column of its name.

    The defaults are those of a table that has just been opened.
    """

    rules: Rules
    places: tuple[Place, ...]
    game: Game | None  # None before the deal.
    club: Club | None  # None too once the club is deleted.

    # The terms.
    id: UUID
    host_id: int
    visibility: str
    invite_code: str
    rated: bool
    turn_seconds: int
    max_rounds: int
    time_limit_seconds: int | None
    secret: str
    decks: tuple[Cards, ...]
    created_at: datetime
    tournament_id: UUID | None
    stage: int | None
    audience: frozenset[int]

    # The clocks.
    updated_at: datetime
    expires_at: datetime | None
    deadline: datetime | None = None
    ends_at: datetime | None = None
    due_at: datetime | None = None
    reminders: int = 0

    # What has happened.
    status: str = Status.WAITING
    version: int = 0
    stamp: int = 0
    removed: frozenset[int] = frozenset()
    chat_count: int = 0
    chat_edits: int = 0
    last_round: Fields | None = None

    # The end.
    finished_at: datetime | None = None
    winner: int | None = None
    end_reason: str = ""
    record_format: int | None = None
    voided_at: datetime | None = None
    rematch_id: UUID | None = None

    @property
    def over(self) -> bool:
        return self.status not in OPEN

    @property
    def host_seat(self) -> int | None:
        """None only at a table that everyone has left."""
        return self.place_of(self.host_id)

    @property
    def host(self) -> Place:
        return Place() if (seat := self.host_seat) is None else self.places[seat]

    @property
    def user_ids(self) -> list[int]:
        """Everyone who is seated or invited."""
        return [place.user_id for place in self.places if place.user_id]

    @property
    def seated_ids(self) -> list[int]:
        return [p.user_id for p in self.places if p.user_id and p.state == SeatState.TAKEN]

    @property
    def on_turn(self) -> int | None:
        """The account that may move now. None if a bot must, or nobody."""
        if self.game is None or self.over or self.game.round.turn in self.game.forfeits:
            return None
        return self.places[self.game.round.turn].user_id

    @property
    def automatic_move(self) -> Move | None:
        """The move that a plan or autoplay is about to make, if any."""
        if (game := self.game) is None:
            return None
        place = self.places[game.round.turn]
        if place.plan:
            return planned_move(game, place.plan) if self.on_turn else None
        return forced_move(game) if place.autoplay == _FORCED and self.on_turn else None

    @property
    def waiting_on(self) -> int | None:
        """The account that must move now. None if the server will move, or nobody."""
        return None if self.automatic_move else self.on_turn

    @property
    def ranks(self) -> tuple[int | None, ...]:
        if self.game and self.status == Status.FINISHED:
            return ranks(self.game)
        return (None,) * len(self.places)

    def place_of(self, user_id: int | None) -> int | None:
        """The seat that an account has taken, or that is held for it."""
        for seat, place in enumerate(self.places):
            if place.user_id == user_id and user_id is not None:
                return seat
        return None

    def seat_of(self, user_id: int | None) -> int | None:
        """The seat that an account has taken."""
        seat = self.place_of(user_id)
        return seat if seat is not None and self.places[seat].state == SeatState.TAKEN else None

    def shuffle(self, number: int) -> Cards:
        entropy = [place.entropy for place in self.places]
        return FairShuffle(bytes.fromhex(self.secret), entropy, self.decks)(number)


class Entry(NamedTuple):
    """A line of the log, with every card. `projections.log` makes it fit for a viewer."""

    seq: int
    type: str
    at: datetime
    round: int | None
    seat: int | None
    user_id: int | None
    username: str | None
    fields: Fields
