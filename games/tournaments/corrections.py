"""How an organiser puts things right: removing an entrant, letting one back in, and points."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import players
from accounts.models import User
from config import clock
from config.api.problems import Problem, invalid
from games.play.writing import once
from games.store import clubs, locks
from games.store.receipts import Done, Key
from games.tournaments import entering, messages, organising, selectors, tallies
from games.tournaments.models import Adjustment, Entrant, EntrantState

MAX_ADJUSTMENTS = 512  # In a tournament, since its standings show them all.


@transaction.atomic
def remove(tournament_id: UUID, user_id: int, username: str) -> None:
    """Takes an entrant's rank away, and bars them from later stages. A running game plays on."""
    entrant = _locked_entrant(tournament_id, user_id, username)
    tournament = entrant.tournament
    if entrant.user_id == user_id:
        raise invalid("username", _("That is you. To take no part, leave the tournament."))
    if entrant.state == EntrantState.REMOVED:
        return
    if not tournament.stage:
        entering.require_open(tournament)
        entering.add_to_count(tournament_id, -1)
    tallies.stop_keeping(tournament_id)
    _update(
        entrant,
        state=EntrantState.REMOVED,
        state_before_removal=entrant.state,
        barred=not tournament.stage,
    )
    words = messages.why_removed(tournament)
    messages.notify("tournament_removed", tournament, [entrant.user_id], words)


def readmit(tournament_id: UUID, user_id: int, username: str, key: Key | None = None) -> None:
    """Lets a removed or dropped entrant back in. Whoever had left of their own accord stays out."""

    def write() -> Done:
        entrant = _locked_entrant(tournament_id, user_id, username)
        tournament, state = entrant.tournament, entrant.state
        if state == EntrantState.LEFT:
            raise invalid("username", _("That entrant chose to leave, and was not removed."))
        if entrant.user.suspended_at and not entrant.user.suspended_until:
            raise invalid(
                "username", _("That entrant is suspended for good, and can have no rank.")
            )
        if state == EntrantState.REMOVED:
            state = entrant.state_before_removal or EntrantState.PLAYING
        if entrant.barred or entrant.state == EntrantState.DROPPED:
            entering.require_open(tournament)
        if state == EntrantState.DROPPED and not tournament.over:
            state = EntrantState.PLAYING
        if state != entrant.state:
            _let_in(entrant, state)
        return Done(tournament_id)

    once(key, write)


def _let_in(entrant: Entrant, state: str) -> None:
    tournament = entrant.tournament
    if tournament.club and not clubs.has_member(tournament.club, entrant.user_id):
        raise invalid("username", _("That player is no longer in the club."))
    if entrant.barred:
        entering.admit(tournament, entrant.user_id)
    tallies.stop_keeping(tournament.pk)
    _update(entrant, state=state, barred=False, readmitted_in_stage=tournament.stage)
    tallies.recount(tournament.pk, [entrant.user_id])
    messages.notify("tournament_readmitted", tournament, [entrant.user_id], messages.READMITTED)


def adjust(
    tournament_id: UUID, user_id: int, username: str, points: int, reason: str, key: Key | None
) -> None:
    """Adds to an entrant's points, or takes from them. `points` is in the units of `POINT`."""

    def write() -> Done:
        entrant = _locked_entrant(tournament_id, user_id, username)
        tournament = entrant.tournament
        organising.require_unmuted(players.lock_active(user_id))
        if not tournament.stage:
            raise Problem("tournament_not_started", _("There is no result to correct yet."))
        if entrant.barred:
            raise _no_such_entrant()
        if Adjustment.objects.filter(entrant__tournament=tournament).count() >= MAX_ADJUSTMENTS:
            detail = ngettext(
                "A tournament can have {count} adjustment.",
                "A tournament can have {count} adjustments.",
                MAX_ADJUSTMENTS,
            )
            raise invalid("points", detail.format(count=MAX_ADJUSTMENTS))
        tallies.stop_keeping(tournament_id)
        made = entrant.adjustments.create(points=points, reason=reason, at=clock.now())
        _update(entrant)
        if entrant.user_id != user_id:
            messages.tell("tournament_adjusted", tournament, [entrant.user_id], adjustment=made.pk)
        return Done(tournament_id)

    once(key, write)


def _locked_entrant(tournament_id: UUID, organiser_id: int, username: str) -> Entrant:
    """The entrant, with their account and the organiser's locked, so that no stage begins."""
    selectors.organised(tournament_id, organiser_id)
    if user := User.objects.named(username):
        locks.take(accounts=[organiser_id, user.pk])
        found = Entrant.objects.filter(tournament=tournament_id, user=user, user__deleted_at=None)
        if entrant := found.select_related("tournament").first():
            return entrant
    raise _no_such_entrant()


def _no_such_entrant() -> Problem:
    return Problem("not_found", _("No entrant has that name. Check its spelling."))


def _update(entrant: Entrant, **columns: object) -> None:
    tallies.update(Entrant.objects.filter(pk=entrant.pk), **columns)
