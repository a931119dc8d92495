"""Playing again with the same people."""

from functools import partial
from uuid import UUID

from django.db import transaction

from accounts import blocks
from accounts.models import User
from config.http.problems import Problem
from games.models import Game, Status, Visibility
from games.selectors.tables import require_seat, require_sight, stored
from games.services import hosting, lobby
from games.services.writing import change, until_settled
from games.store import receipts
from games.store.receipts import Key
from games.store.table import Table


def rematch(
    game_id: UUID, user: User, entropy: str = "", key: Key | None = None
) -> tuple[Table, bool]:
    """The new game, and whether this request, or the first with its key, opened it.

    `entropy` counts only in joining: whoever opens a table has not yet seen its commitment.
    """

    def attempt() -> tuple[Table, bool]:
        with transaction.atomic():
            # Callers queue on the old game's row, so only the first opens a table.
            Game.objects.select_for_update(no_key=True).filter(pk=game_id).exists()
            if done := receipts.find(key):
                return require_sight(stored(done.game_id), user.pk), done.first == 1
            old = stored(game_id)
            require_seat(old, user.pk)
            if not old.over:
                raise Problem("game_not_over", "Finish this game before asking for a rematch.")
            if old.rematch_id and stored(old.rematch_id).status != Status.ABORTED:
                join = partial(lobby.take_seat, user=user, entropy=entropy)
                return change(old.rematch_id, join, key).table, False
            new = hosting.open_table(user, _same_again(old, user), key)
            Game.objects.filter(pk=game_id).update(rematch=new.id, updated_at=new.created_at)
            return new, True

    return until_settled(attempt)


def _same_again(old: Table, host: User) -> hosting.Plan:
    return hosting.Plan(
        players=len(old.places),
        rules=old.rules,
        visibility=Visibility.PRIVATE,
        invite=_guests(old, host),
        bots=[place.bot for place in old.places if place.bot],
        turn_seconds=old.turn_seconds,
        rated=old.rated,
    )


def _guests(old: Table, host: User) -> list[str]:
    """Of two who have a block between them, only the first in seat order is invited."""
    users, coming = User.objects.in_good_standing().in_bulk(old.user_ids), [host.pk]
    for user_id in old.user_ids:
        if user_id in users and user_id != host.pk and not blocks.between(user_id, coming):
            coming.append(user_id)
    return [str(users[user_id].username) for user_id in coming[1:]]
