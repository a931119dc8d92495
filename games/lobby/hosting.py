"""Opening a table."""

import secrets
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID, uuid4

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from config import clock
from config.api.problems import invalid
from games.api.sentences import translate
from games.engine import clocks
from games.engine.cards import Cards
from games.engine.rules import ROUND_LIMIT, Rules, conflict
from games.lobby import seating
from games.models import SeatState, Visibility
from games.play.draft import Draft
from games.play.tables import stored
from games.play.writing import finish, save, until_settled
from games.store import receipts, stamps
from games.store.clubs import Club
from games.store.commit import insert
from games.store.receipts import Key
from games.store.table import Place, Table

DEFAULT_TURN_SECONDS = 3 * clocks.DAY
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
    max_rounds: int = ROUND_LIMIT
    time_limit_seconds: int | None = None
    club: Club | None = None


class Stage(NamedTuple):
    """The part of a tournament that a table belongs to."""

    tournament_id: UUID
    number: int
    audience: Collection[int] = ()  # The accounts that may watch its private games.


def check(plan: Plan, prefix: str = "") -> None:
    """Refuses a plan whose parts do not go together. `prefix` goes before the field's name."""
    if fault := next(_faults(plan), None):
        field, message = fault
        raise invalid(prefix + field, message)


def _faults(plan: Plan) -> Iterator[tuple[str, str]]:
    if clash := conflict(plan.rules, plan.players):
        yield f"rules.{clash[0]}", translate(clash[1])
    if len(set(plan.invite)) < len(plan.invite):
        yield "invite", _("Name each player once.")
    if (needed := 1 + len(plan.invite) + len(plan.bots)) > plan.players:
        message = ngettext(
            "You, `invite` and `bots` need {count} seat; `players` is {players}.",
            "You, `invite` and `bots` need {count} seats; `players` is {players}.",
            needed,
        )
        yield "bots" if plan.bots else "invite", message.format(count=needed, players=plan.players)
    if plan.rated and plan.bots:
        yield "bots", _("A rated game has no bots. Leave out `rated` or `bots`.")
    if plan.rated and plan.decks:
        yield "decks", _("A rated game has no decks. Leave out `rated` or `decks`.")
    if plan.turn_seconds < (least := clocks.shortest_turn(plan.rated)):
        yield "turn_seconds", _too_short(least, plan.rated)
    least = clocks.shortest_time_limit(plan.rated)
    if plan.time_limit_seconds is not None and plan.time_limit_seconds < least:
        yield "time_limit_seconds", _too_short(least, plan.rated)


def _too_short(seconds: int, rated: bool) -> str:
    if rated:
        return ngettext(
            "A rated game needs at least {count} second.",
            "A rated game needs at least {count} seconds.",
            seconds,
        ).format(count=seconds)
    return ngettext(
        "A game needs at least {count} second.", "A game needs at least {count} seconds.", seconds
    ).format(count=seconds)


def create(host: User, plan: Plan, key: Key | None = None) -> Table:
    def attempt() -> Table:
        if done := receipts.find(key):
            return stored(done.game_id)
        return open_table(host, plan, key)

    return until_settled(attempt)


def open_table(
    host: User, plan: Plan, key: Key | None, entropy: str = "", *, leeway: str | None = None
) -> Table:
    """Opens a table with its host in seat 0. One attempt, which may raise Conflict."""
    now = clock.now()
    draft = Draft(_empty_table(host, plan, now), now)
    seating.sit(draft, 0, host, entropy, leeway=leeway)
    for seat, name in enumerate(plan.invite, start=1):
        seating.hold(draft, seat, seating.guest_named(name, "invite", plan.club))
    for seat, level in enumerate(plan.bots, start=plan.players - len(plan.bots)):
        draft.seat(seat, Place(SeatState.TAKEN, bot=level))
    return _open(draft, key)


def open_practice(host: User, seat: int, old: Table, level: str, key: Key | None) -> Table:
    """Opens a table with `old`'s shuffles, and bots in all seats but one. It may raise Conflict.

    `old` must be over: the secret and the entropy are what give every deal and reshuffle again.
    """
    assert old.over
    # A preset deck is what makes a game practice.
    decks, now = old.decks or (old.shuffle(1),), clock.now()
    plan = Plan(
        len(old.places), old.rules, Visibility.PRIVATE, decks=decks, max_rounds=old.max_rounds
    )
    table = _empty_table(host, plan, now, seat)._replace(secret=old.secret)
    draft = Draft(table, now)
    seating.sit(draft, seat, host, old.places[seat].entropy)
    for other, place in enumerate(old.places):
        if other != seat:
            draft.seat(other, Place(SeatState.TAKEN, bot=place.bot or level, entropy=place.entropy))
    return _open(draft, key)


def deal_seated(
    host: User, places: Sequence[Place], plan: Plan, stage: Stage, now: datetime
) -> Draft:
    """A tournament's table with everyone seated, in this order, and dealt. Nothing is stored.

    Neither a block nor the cap on open games keeps anyone out.
    """
    table = _empty_table(host, plan._replace(players=len(places)), now)._replace(
        invite_code="",
        tournament_id=stage.tournament_id,
        stage=stage.number,
        audience=frozenset(stage.audience),
    )
    draft = Draft(table, now)
    for seat, place in enumerate(places):
        draft.seat(seat, place)
    finish(draft, stamps.fresh())
    return draft


def new_code() -> str:
    return "".join(secrets.choice(_CODE_ALPHABET) for _ in range(12))


def _open(draft: Draft, key: Key | None) -> Table:
    with transaction.atomic():
        insert(draft.before)
        save(draft, key)
    return draft.table


def _empty_table(host: User, plan: Plan, now: datetime, seat: int = 0) -> Table:
    check(plan)
    # People who chose a quick clock are waiting at their screens, and will soon be gone.
    quick = plan.turn_seconds < clocks.SLOW_TURN
    patience = timedelta(minutes=15) if quick else timedelta(days=14)
    places = [Place()] * plan.players
    places[seat] = Place(SeatState.TAKEN, host.pk, host.username)
    return Table(
        id=uuid4(),
        host_id=host.pk,
        rules=plan.rules,
        places=tuple(places),
        decks=tuple(plan.decks),
        game=None,
        club=plan.club,
        tournament_id=None,
        stage=None,
        audience=frozenset(),
        visibility=plan.visibility,
        rated=plan.rated,
        turn_seconds=plan.turn_seconds,
        secret=secrets.token_hex(32),
        invite_code=new_code() if plan.visibility == Visibility.PRIVATE and not plan.club else "",
        created_at=now,
        updated_at=now,
        expires_at=now + patience,
        max_rounds=plan.max_rounds,
        time_limit_seconds=plan.time_limit_seconds,
    )
