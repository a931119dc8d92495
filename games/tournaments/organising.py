"""What an organiser does: announcing a tournament, starting it, and stepping in."""

import unicodedata
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction

from accounts import players
from accounts.models import User
from config import clock
from config.api.problems import Problem, invalid
from config.db.sql import fetch
from games.lobby import hosting
from games.models import Status, Visibility
from games.play.writing import once, until_settled
from games.store import locks, receipts
from games.store.receipts import Done, Key
from games.tournaments import entering, selectors, stages
from games.tournaments.models import EntrantState, Tournament, TournamentEnd

PATIENCE = timedelta(days=30)  # With a tournament that has no time to start at.
LONGEST_NOTICE = timedelta(days=365)
_TURNS_TEXT_ROUND = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def tidy_name(text: str) -> str:
    """A name on one line. Raises ValueError if it could not be read, or could disguise itself."""
    name = " ".join(text.split())
    kinds = {unicodedata.category(letter) for letter in name}
    if not any(kind[0] in "LNS" for kind in kinds):
        raise ValueError("Give it a name with a letter, a digit or a symbol.")
    if kinds & {"Cc", "Cs"} or any(unicodedata.bidirectional(c) in _TURNS_TEXT_ROUND for c in name):
        raise ValueError("Leave control characters out of the name.")
    return name


def create(
    organiser_id: int,
    key: Key | None = None,
    *,
    game: dict[str, Any],
    visibility: str,
    starts_at: datetime | None = None,
    **fields: Any,
) -> Tournament:
    """Announces a tournament. `fields` are `name`, `stages` and `table_size`."""

    def write() -> Done:
        now = clock.now()
        hosting.check(stages.plan(game, visibility)._replace(players=fields["table_size"]), "game.")
        if starts_at and not now < starts_at <= now + LONGEST_NOTICE:
            raise invalid("starts_at", "Give a time in the coming year, or leave it out.")
        if players.lock_active(organiser_id).muted:
            raise Problem("muted", "You cannot name a tournament while you are muted.")
        own = Tournament.objects.filter(organiser=organiser_id)
        entering.require_under_quota(own, "You organise {} open tournaments. Call one off first.")
        tournament = Tournament.objects.create(
            id=uuid4(),
            organiser_id=organiser_id,
            game=game,
            visibility=visibility,
            invite_code=hosting.new_code() if visibility == Visibility.PRIVATE else "",
            created_at=now,
            starts_at=starts_at,
            due_at=starts_at or now + PATIENCE,
            **fields,
        )
        return Done(tournament.pk)

    return selectors.stored(once(key, write).game_id)


def start(tournament_id: UUID, user_id: int, key: Key | None = None) -> None:
    def attempt() -> None:
        tournament = _organised(tournament_id, user_id)
        if receipts.find(key):
            return
        entering.require_waiting(tournament)
        progress = selectors.progress(tournament)
        if len(stages.players(progress)) < 2:
            raise Problem("too_few_entrants", "A tournament needs two entrants who can play.")
        stages.begin_stage(
            progress, lambda: key and fetch(*receipts.insert(key, Done(tournament_id)))
        )

    until_settled(attempt)


@transaction.atomic
def remove(tournament_id: UUID, user_id: int, username: str) -> None:
    """Bars an entrant from later stages and from coming back. A running game of theirs plays on."""
    _organised(tournament_id, user_id)
    user = User.objects.named(username)
    locks.take(accounts=[user.pk] if user else [])
    tournament = selectors.stored(tournament_id)
    entering.require_open(tournament)
    entrant = tournament.entrants.filter(user=user)
    if user is None or not entrant.exists():
        raise Problem("not_found", "No entrant has that name. Check its spelling.")
    if user.pk == user_id:
        raise invalid("username", "That is you. To take no part, leave the tournament.")
    if entrant.filter(state=EntrantState.PLAYING).update(
        state=EntrantState.REMOVED, barred=tournament.status == Status.WAITING
    ):
        stages.tell("tournament_removed", tournament, [user.pk])


def call_off(tournament_id: UUID, user_id: int) -> None:
    """Ends a tournament, so that no further stage is paired. A repeat changes nothing."""

    def attempt() -> None:
        tournament = _organised(tournament_id, user_id)
        if tournament.end_reason != TournamentEnd.ORGANISER:
            entering.require_open(tournament)
            with stages.unchanged(progress := selectors.progress(tournament)):
                stages.end(progress, TournamentEnd.ORGANISER)

    until_settled(attempt)


def _organised(tournament_id: UUID, user_id: int) -> Tournament:
    tournament = selectors.visible(tournament_id, user_id)
    if tournament.organiser_id != user_id:
        raise Problem("not_organiser", "Only the organiser of this tournament may do that.")
    return tournament
