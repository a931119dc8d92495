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
    others = [user_id for user_id in old.seated_ids if user_id != host.pk]
    users, blocked = User.objects.in_bulk(others), blocks.between(host.pk, others)
    welcome = [users[user_id] for user_id in others if user_id not in blocked]
    return hosting.Plan(
        players=len(old.places),
        rules=old.rules,
        visibility=Visibility.PRIVATE,
        invite=[user.username for user in welcome if user.username and not user.suspended],
        bots=[place.bot for place in old.places if place.bot],
        turn_seconds=old.turn_seconds,
        rated=old.rated,
    )
