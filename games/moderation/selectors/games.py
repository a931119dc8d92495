"""Games as the admin lists them, the damaged ones too."""

from collections.abc import Collection, Sequence
from uuid import UUID

from games.engine.log import Fields
from games.models import Game, Seat
from games.models.damage import Damage
from games.projections.game import game_view
from games.store.load import load_many


def listed(game_ids: Sequence[UUID]) -> list[Fields]:
    """The games as an onlooker sees them, each with `damaged`."""
    views = {table.id: game_view(table, None) for table in load_many(game_ids)}
    # A game with a damaged log still loads.
    noted = set(Damage.objects.filter(pk__in=views).values_list("pk", flat=True))
    found = {game_id: view | {"damaged": game_id in noted} for game_id, view in views.items()}
    found |= damaged_rows([game_id for game_id in game_ids if game_id not in views])
    return [found[game_id] for game_id in game_ids if game_id in found]


def damaged_rows(game_ids: Collection[UUID]) -> dict[UUID, Fields]:
    """What can be said of games without loading them."""
    games = Game.objects.filter(pk__in=game_ids)
    columns = games.values("id", "status", "visibility", "rated", "created_at", "updated_at")
    found: dict[UUID, Fields] = {
        row["id"]: {**row, "damaged": True, "seats": []} for row in columns
    }
    for seat in Seat.objects.filter(game__in=found).select_related("user").order_by("number"):
        found[seat.game_id]["seats"].append(
            {
                "seat": seat.number,
                "state": seat.state,
                "username": seat.user and seat.user.username,
                "is_bot_account": seat.user and seat.user.is_bot_account,
                "bot": seat.bot,
                "score": seat.score,
            }
        )
    return found
