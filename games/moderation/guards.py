"""The rules that bind whoever moderates, superusers included."""

from collections.abc import Collection, Sequence
from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.models import User
from games.models import OPEN, Game, Report, Seat, SeatState
from games.store import locks
from games.store.table import Table

MODERATE_GAME = "games.moderate_game"
SEE_HIDDEN_CARDS = "games.see_hidden_cards"
SANCTION_PLAYER = "games.sanction_player"
HIDE_MESSAGE = "games.hide_chatmessage"
CLOSE_REPORT = "games.close_report"
VIEW_GAMES = "games.view_game"
VIEW_PLAYERS = "accounts.view_user"
# Stands for being a superuser. It is no permission, so it cannot be granted.
ADMINISTER = "administer"
MAX_REASON = 1000
_STAKE = "You have a seat or an invitation in this game or its tournament. Ask another moderator."


class Refused(Exception):
    """An act was refused, and nothing was done. The message is for the moderator."""


class Forbidden(Refused):
    """An act that this person may not do, though someone else may be able to."""


def may(actor: User, right: str) -> bool:
    if not (actor.is_active and actor.is_staff):
        return False
    return actor.is_superuser if right == ADMINISTER else actor.has_perm(right)


def staff_with(right: str) -> QuerySet[User]:
    """Everyone who `may` use this permission."""
    codename = right.partition(".")[2]
    holds = (
        Q(is_superuser=True)
        | Q(groups__permissions__codename=codename)
        | Q(user_permissions__codename=codename)
    )
    return User.objects.in_good_standing().filter(holds, is_staff=True).distinct()


def require(actor: User, right: str) -> None:
    if not may(actor, right):
        raise Forbidden(
            "Only an administrator may do this."
            if right == ADMINISTER
            else f"This needs the permission {right}. An administrator can grant it."
        )


def stated(reason: str) -> str:
    """The reason, as it is to be kept."""
    reason = reason.replace("\r\n", "\n").strip()
    if not any(letter.isprintable() and not letter.isspace() for letter in reason):
        raise Refused("Give a reason. It goes into the audit log.")
    if len(reason) > MAX_REASON:
        raise Refused(f"Keep the reason to {MAX_REASON} characters.")
    if "\0" in reason:
        raise Refused("The reason holds a NUL character. Take it out.")
    return reason


def locked(user_id: int) -> User:
    """The account as it is now, and stays until the commit. Joining a game takes the same lock."""
    locks.take(accounts=[user_id])
    user = User.objects.get(pk=user_id)
    if user.deleted_at:
        raise Refused("This account has been deleted.")
    return user


def require_not_own(actor: User, user_id: int) -> None:
    if user_id == actor.pk:
        raise Forbidden("You cannot act on your own account. Ask another moderator.")


def require_in_reach(actor: User, user: User) -> None:
    require_not_own(actor, user.pk)
    if user.is_superuser:
        raise Forbidden("Nobody can act on an administrator here.")
    if user.is_staff and not actor.is_superuser:
        raise Forbidden("Only an administrator can act on a moderator.")


def require_may_act_on(actor: User, user: User) -> None:
    require_in_reach(actor, user)
    require_no_opponent(actor, user)


def out_of_reach(actor: User) -> set[int]:
    """Everyone whom `require_may_act_on` refuses, so that a page offers no act on them."""
    above = Q(is_superuser=True) if actor.is_superuser else Q(is_superuser=True) | Q(is_staff=True)
    return {actor.pk, *opponents(actor), *User.objects.filter(above).values_list("pk", flat=True)}


def target(actor: User, user_id: int) -> User:
    user = locked(user_id)
    require_may_act_on(actor, user)
    return user


def sanctionable(actor: User, user_id: int, reason: str) -> tuple[User, str]:
    require(actor, SANCTION_PLAYER)
    return target(actor, user_id), stated(reason)


def has_stake(actor: User, table: Table) -> bool:
    if table.over:
        return False
    return table.place_of(actor.pk) is not None or _plays_in(actor, table.tournament_id)


def _plays_in(actor: User, tournament_id: UUID | None) -> bool:
    """Whether the actor plays in a tournament, all of whose tables bear on their standing."""
    seats = Seat.objects.filter(user=actor, game__tournament_id=tournament_id)
    return tournament_id is not None and seats.exists()


def require_no_stake(actor: User, table: Table) -> None:
    if has_stake(actor, table):
        raise Forbidden(_STAKE)


def require_no_stake_by_seats(actor: User, game_id: UUID) -> None:
    """`require_no_stake` for a game that cannot be loaded."""
    live = Game.objects.filter(pk=game_id, status__in=OPEN)
    tournament_id = live.values_list("tournament_id", flat=True).first()
    if live.filter(seats__user=actor).exists() or _plays_in(actor, tournament_id):
        raise Forbidden(_STAKE)


def require_impartial(actor: User, game_ids: Collection[UUID]) -> None:
    """Refuses an actor who may not void these games, which changes every player's rating."""
    players = set(Seat.objects.filter(game__in=game_ids).values_list("user", flat=True))
    if actor.pk in players:
        raise Forbidden("You cannot void a game in which you played. Ask another moderator.")
    if not actor.is_superuser and User.objects.filter(pk__in=players, is_staff=True).exists():
        raise Forbidden("Only an administrator can void a game in which a moderator played.")
    if players & opponents(actor):
        raise Forbidden("One of them is your opponent in a live game. Ask another moderator.")


def opponents(actor: User) -> set[int]:
    """Those in the actor's live games, and in their tournaments that are still being played.

    An unanswered invitation is no seat, or inviting every moderator would be a shield.
    """
    mine = Seat.objects.filter(user=actor, state=SeatState.TAKEN)
    playing = mine.filter(status__in=OPEN, forfeit_order=None).values("game")
    entered = mine.filter(game__tournament_id__isnull=False).values("game__tournament_id")
    running = Game.objects.filter(tournament_id__in=entered, status__in=OPEN)
    people = Seat.objects.filter(user__isnull=False).values_list("user", flat=True)
    rivals = people.filter(game__tournament_id__in=running.values("tournament_id"))
    return set(people.filter(game__in=playing).union(rivals)) - {actor.pk}


def require_no_opponent(actor: User, user: User) -> None:
    if user.pk in opponents(actor):
        raise Forbidden("This player is your opponent in a live game. Ask another moderator.")


def parts_in(actor: User, reports: Sequence[Report]) -> dict[Report, str]:
    """The reports that this person may not close, each with the reason.

    A seat counts after the game too, when most reports are read. An invitation never does.
    """
    seats = Seat.objects.filter(user=actor, state=SeatState.TAKEN)
    sat_in = set(seats.filter(game__in=[r.game_id for r in reports]).values_list("game", flat=True))
    rivals = opponents(actor)
    parts = {
        r: "This player is your opponent in a live game." for r in reports if r.player_id in rivals
    }
    parts |= {r: "You have a seat in this report's game." for r in reports if r.game_id in sat_in}
    parts |= {r: "This report is about you." for r in reports if r.player_id == actor.pk}
    return {report: f"{why} Another moderator must close it." for report, why in parts.items()}


def require_no_part_in(actor: User, report: Report) -> None:
    if why := parts_in(actor, [report]).get(report):
        raise Forbidden(why)
