"""Opening a table."""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.engine.cards import Cards
from games.engine.rules import Rules
from games.models import SeatState, Visibility
from games.selectors.tables import stored
from games.services import seating
from games.services.draft import Draft
from games.services.writing import save, until_settled
from games.store import receipts
from games.store.commit import insert
from games.store.receipts import Key
from games.store.table import Place, Table

DEFAULT_TURN_SECONDS = 3 * 24 * 3600
# No pair that is easily misread, such as 1 and l.
_CODE_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


class Plan(NamedTuple):
    players: int = 4
    rules: Rules = Rules()
    visibility: str = Visibility.PUBLIC
    invite: Sequence[str] = ()  # Usernames.
    bots: Sequence[str] = ()
    turn_seconds: int = DEFAULT_TURN_SECONDS
    rated: bool = False
    decks: Sequence[Cards] = ()


def create(host: User, plan: Plan, key: Key | None = None) -> Table:
    def attempt() -> Table:
        if done := receipts.find(key):
            return stored(done.game_id)
        return open_table(host, plan, key)

    return until_settled(attempt)


def open_table(host: User, plan: Plan, key: Key | None) -> Table:
    """One attempt, which may raise Conflict."""
    now = timezone.now()
    draft = Draft(_empty_table(host, plan, now), now)
    seating.sit(draft, 0, host)
    for seat, name in enumerate(plan.invite, start=1):
        seating.hold(draft, seat, seating.guest_named(name, "invite"))
    for seat, level in enumerate(plan.bots, start=plan.players - len(plan.bots)):
        draft.seat(seat, Place(SeatState.TAKEN, bot=level))
    with transaction.atomic():
        insert(draft.before)
        save(draft, key)
    return draft.table


def _empty_table(host: User, plan: Plan, now: datetime) -> Table:
    # People who chose a quick clock are waiting at their screens, and will soon be gone.
    patience = timedelta(minutes=15) if plan.turn_seconds < 3600 else timedelta(days=14)
    code = "".join(secrets.choice(_CODE_ALPHABET) for _ in range(12))
    return Table(
        id=uuid4(),
        rules=plan.rules,
        places=(Place(SeatState.TAKEN, host.pk, host.username), *[Place()] * (plan.players - 1)),
        decks=tuple(plan.decks),
        game=None,
        last_round=None,
        rematch_id=None,
        visibility=plan.visibility,
        rated=plan.rated,
        turn_seconds=plan.turn_seconds,
        secret=secrets.token_hex(32),
        invite_code=code if plan.visibility == Visibility.PRIVATE else "",
        created_at=now,
        updated_at=now,
        expires_at=now + patience,
    )
