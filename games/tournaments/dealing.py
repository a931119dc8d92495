"""The tables of a stage: dealt in memory with nothing locked, then stored all at once."""

import time
from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta

from accounts import outbox
from accounts.models import User
from accounts.models.user import Autoplay
from accounts.outbox import Channel, Event
from config import clock
from games.engine.clocks import SLOW_TURN
from games.lobby import hosting, seating
from games.models import Visibility
from games.store.bulk import NewTables
from games.store.table import Entry, Place, Table
from games.tournaments import terms
from games.tournaments.models import Tournament

# Beyond the first few tables, autoplay's first moves are spread out, or the worker's burst of
# writes would shut all others out of SQLite.
_AT_ONCE, _AUTOPLAY_GAP = 8, timedelta(milliseconds=30)


class Deal:
    """The games of a tournament's next stage. `people` has every entrant, by account."""

    def __init__(
        self, tournament: Tournament, seatings: Sequence[Sequence[int]], people: Mapping[int, User]
    ) -> None:
        self.tables: list[Table] = []
        self._rows = NewTables(self._deal(tournament, seatings, people))

    def _deal(
        self, tournament: Tournament, seatings: Sequence[Sequence[int]], people: Mapping[int, User]
    ) -> Iterator[tuple[Table, list[Entry]]]:
        private = tournament.visibility == Visibility.PRIVATE and not tournament.club
        audience = frozenset([tournament.organiser_id, *people] if private else [])
        stage = hosting.Stage(tournament.pk, tournament.stage + 1, audience)
        plan, now = terms.plan(tournament), clock.now()
        for number, players in enumerate(seatings, start=1):
            places = [_place(people[player], plan.turn_seconds) for player in players]
            # The list of a stage's games goes by this time, and has the leaders' tables first.
            dealt_at = now - timedelta(microseconds=len(seatings) - number)
            draft = hosting.deal_seated(people[players[0]], places, plan, stage, dealt_at)
            if draft.table.waiting_on is None:
                draft.update(due_at=now + _AUTOPLAY_GAP * max(0, number - _AT_ONCE))
            self.tables.append(draft.table)
            yield draft.table, draft.entries
            # Hands over the interpreter, for which another request would wait 5 ms at each query.
            time.sleep(0)

    def write(self) -> None:
        """Stores the games and tells their players. The caller has locked the accounts."""
        self._rows.write()
        started: dict[int, outbox.Context] = {}
        on_turn = {}
        for table in self.tables:
            context = {"game": str(table.id), "version": table.version}
            started |= dict.fromkeys(table.seated_ids, context)
            if table.waiting_on:
                on_turn[table.waiting_on] = context
        outbox.post_each(Event.GAME_STARTED, started, (Channel.PUSH, Channel.CHAT, Channel.PROGRAM))
        outbox.post_each(Event.YOUR_TURN, on_turn, (Channel.PROGRAM,))


def _place(person: User, turn_seconds: int) -> Place:
    place = seating.place_for(person)
    slow = turn_seconds >= SLOW_TURN and not person.is_bot_account
    return place._replace(autoplay=Autoplay.FORCED) if slow else place
