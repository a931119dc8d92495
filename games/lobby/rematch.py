"""Playing again with the same people."""

from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import limits
from accounts.limits import Rate
from accounts.models import User
from accounts.profile import blocks
from config.api.problems import Problem
from games.lobby import hosting, services
from games.models import Status, Visibility
from games.play.tables import require_seat, require_sight, stored
from games.play.writing import change, until_settled
from games.store import clubs, locks, receipts, stamps
from games.store.receipts import Key
from games.store.table import Table


def rematch(game_id: UUID, user: User, entropy: str, key: Key | None) -> tuple[Table, bool]:
    """The new game, and whether this request, or the first with its key, opened it.

    `entropy` counts only in joining: whoever opens a table has not yet seen its commitment.
    """

    def attempt() -> tuple[Table, bool]:
        with transaction.atomic():
            # Callers queue on the players' accounts, so only the first opens a table.
            locks.take(accounts=_finished(game_id, user).user_ids)
            if done := receipts.find(key):
                return require_sight(stored(done.game_id), user.pk), done.first == 1
            old = stored(game_id)
            if old.club and not clubs.has_member(old.club, user.pk):
                raise Problem("not_found", _("A rematch stays in the club, and you are not in it."))
            if old.rematch_id and stored(old.rematch_id).status != Status.ABORTED:
                join = partial(services.take_seat, user=user, entropy=entropy)
                return change(old.rematch_id, join, key).table, False
            plan = _same_again(old, user)
            if plan.invite:
                limits.spend(Rate.INVITE, user.pk, len(plan.invite))
            new = hosting.open_table(user, plan, key)
            stamps.touch([game_id], rematch=new.id, updated_at=new.created_at)
            return new, True

    return until_settled(attempt)


def _finished(game_id: UUID, user: User) -> Table:
    old = stored(game_id)
    require_seat(old, user.pk)
    if not old.over:
        raise Problem("game_not_over", _("Finish this game before asking for a rematch."))
    return old


def _same_again(old: Table, host: User) -> hosting.Plan:
    return hosting.Plan(
        players=len(old.places),
        rules=old.rules,
        visibility=Visibility.PRIVATE,
        invite=_guests(old, host),
        bots=[place.bot for place in old.places if place.bot],
        turn_seconds=old.turn_seconds,
        rated=old.rated,
        max_rounds=old.max_rounds,
        time_limit_seconds=old.time_limit_seconds,
        club=old.club,
    )


def _guests(old: Table, host: User) -> list[str]:
    """Whom to invite. Of two with a block between them, that is only the first in seat order."""
    welcome = clubs.members_among(old.club, old.user_ids) if old.club else old.user_ids
    users, coming = User.objects.in_good_standing().in_bulk(welcome), [host.pk]
    for user_id in old.user_ids:
        if user_id in users and user_id != host.pk and not blocks.between(user_id, coming):
            coming.append(user_id)
    return [str(users[user_id].username) for user_id in coming[1:]]
