"""Which games hold a tournament up. A game that does not still plays on, and counts."""

from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from config import clock
from config.db.sql import fetch
from games.models import Seat, Status
from games.tournaments.models import Entrant, EntrantState, Tournament

# For each turn of someone who left to finish their game, so that a live one ends before the next.
LEAVERS_GRACE = timedelta(minutes=1)


def any_may_be_due() -> bool:
    """False only if `due` would be empty. It spares an idle worker the writing of that query."""
    sql = "SELECT 1 FROM tournaments_tournament WHERE due_at <= %s LIMIT 1"
    return bool(fetch(sql, [clock.now()]))


def due() -> QuerySet[Tournament]:
    """The tournaments whose start, next stage or end can come now."""
    now = clock.now()
    in_play = _in_play().filter(game__tournament_id=OuterRef("pk"))
    on_turn = _entrants().filter(user=OuterRef("game__waiting_on"))
    removed = Exists(on_turn.filter(state=EntrantState.REMOVED))
    gone = Exists(on_turn.exclude(state=EntrantState.PLAYING))
    stalled = Q(removed) | Q(gone, game__updated_at__lte=now - LEAVERS_GRACE)
    holds_stage = Exists(in_play.filter(~stalled, game__stage=OuterRef("stage")))
    # The end names a winner, so it needs every result of someone who has a rival left.
    rival = Exists(_entrants().filter(state=EntrantState.PLAYING).exclude(user=OuterRef("user")))
    holds_end = Q(Exists(in_play.filter(rival)), stage=F("stages"))
    return Tournament.objects.filter(~holds_stage, ~holds_end, due_at__lte=now)


def plays_on(tournament: Tournament) -> bool:
    """Whether someone who is still in has a game to finish."""
    return _in_play().filter(game__tournament_id=tournament.pk).exists()


def _in_play() -> QuerySet[Seat]:
    """The seats in running games of those who are still in, unless they are forfeited."""
    still_in = _entrants().filter(user=OuterRef("user"), state=EntrantState.PLAYING)
    return Seat.objects.filter(Exists(still_in), game__status=Status.ACTIVE, forfeit_order=None)


def _entrants() -> QuerySet[Entrant]:
    """Within a query of seats, the entrants of each one's tournament."""
    return Entrant.objects.filter(tournament=OuterRef("game__tournament_id"))
