"""Founding a club, changing it, and deleting it."""

from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import players
from accounts.limits import Quota, quota
from accounts.models import User
from config import clock
from config.api.problems import Problem
from games.clubs import messages, selectors, terms
from games.clubs.models import Club, Member, Result, Role
from games.lobby import hosting
from games.models import OPEN, Game, Status
from games.play.writing import once
from games.posts import selectors as posts
from games.store import stamps
from games.store.receipts import Done, Key
from games.tournaments.models import Tournament
from games.tournaments.terms import Terms

GAMES_AT_ONCE = 25  # So that no player waits long for a club to be renamed.


def create(
    user_id: int, key: Key | None, *, name: str, description: str = "", game: Terms | None = None
) -> UUID:
    def write() -> Done:
        settings, now = terms.checked(terms.USUAL_GAME, game or {}), clock.now()
        founder = players.lock_active(user_id)
        _require_unmuted(founder)
        require_under_quota(user_id)
        club = Club.objects.create(
            id=uuid4(),
            name=name,
            description=description,
            author=founder,
            described_by=founder,
            game=settings,
            invite_code=hosting.new_code(),
            created_at=now,
        )
        club.members.create(user=founder, role=Role.OWNER, joined_at=now, appointed_at=now)
        return Done(club.pk)

    club_id = once(key, write).game_id
    assert club_id
    return club_id


@transaction.atomic
def edit(club_id: UUID, user_id: int, **wanted: Any) -> None:
    """Changes what differs from `wanted`, which is the body of a PATCH."""
    user = players.lock_active(user_id)
    selectors.admin(club_id, user_id)
    selectors.lock(club_id)
    club = selectors.admin(club_id, user_id).club
    name, description = wanted.get("name", club.name), wanted.get("description", club.description)
    if name != club.name or description not in ("", club.description):
        _require_unmuted(user)
        club.author = user
    if name != club.name:
        note_new_name(club_id)
    if description != club.description:
        club.described_by = user
    if wanted.get("new_invite_code"):
        club.invite_code = hosting.new_code()
    club.name, club.description = name, description
    club.game = terms.checked(club.game, wanted.get("game", {}))
    club.save()


@transaction.atomic
def delete(club_id: UUID, user_id: int) -> None:
    selectors.member(club_id, user_id)
    selectors.lock(club_id)
    selectors.require_owner(selectors.member(club_id, user_id))
    messages.notify(messages.DELETED, set(selectors.member_ids(club_id)) - {user_id})
    erase(club_id)


def erase(club_id: UUID) -> None:
    """Leaves a locked club nothing but its id. Its games and tournaments stay, as private ones."""
    Club.objects.filter(pk=club_id).update(name=None, description="", invite_code="")
    Member.objects.filter(club=club_id).delete()
    Result.objects.filter(club=club_id).delete()
    posts.on_board(club_id).delete()
    note_new_name(club_id)
    transaction.on_commit(lambda: _give_codes(club_id), robust=True)


def _give_codes(club_id: UUID) -> None:
    """Gives a deleted club's waiting tables and open tournaments a link, as private ones have."""
    tables = Game.objects.filter(club_id=club_id, status=Status.WAITING, invite_code="")
    for game_id in list(tables.values_list("pk", flat=True)):
        with transaction.atomic():
            stamps.touch([game_id], invite_code=hosting.new_code())
    tournaments = Tournament.objects.filter(club_id=club_id, status__in=OPEN, invite_code="")
    for tournament_id in list(tournaments.values_list("pk", flat=True)):
        tournaments.filter(pk=tournament_id).update(invite_code=hosting.new_code())


def note_new_name(club_id: UUID) -> None:
    """Has the servers load a club's open tables again, since those in memory have its name."""
    # After the commit, because games come before clubs in the order of locks.
    transaction.on_commit(lambda: _touch_tables(club_id), robust=True)


def _touch_tables(club_id: UUID) -> None:
    ids = list(Game.objects.filter(club_id=club_id, status__in=OPEN).values_list("pk", flat=True))
    for start in range(0, len(ids), GAMES_AT_ONCE):
        with transaction.atomic():
            stamps.touch(ids[start : start + GAMES_AT_ONCE])


def require_under_quota(user_id: int) -> None:
    most = quota(Quota.CLUBS)
    if most is not None and selectors.memberships(user_id).count() >= most:
        detail = ngettext(
            "You are in {count} club. Leave one first.",
            "You are in {count} clubs. Leave one first.",
            most,
        )
        raise Problem("too_many_clubs", detail.format(count=most))


def _require_unmuted(user: User) -> None:
    if user.muted:
        raise Problem("muted", _("You cannot write anything for a club while you are muted."))
