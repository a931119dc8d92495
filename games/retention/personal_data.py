"""What is kept of an account's deleted games, in its export."""

from rest_framework import serializers as s

from accounts.models import User
from accounts.personal_data.registry import register
from config.api.fields import Shape
from games.models import KeptSeat
from games.personal_data.api.shapes import Export


class DeletedGame(Shape):
    """Your result in a game that the operator has deleted."""

    finished_at = s.DateTimeField()
    rank = s.IntegerField(allow_null=True, help_text="Null if it was aborted or voided.")
    forfeited = s.BooleanField()
    points = s.IntegerField()
    rounds_won = s.IntegerField()
    rating_change = s.IntegerField(allow_null=True)


def _export(user: User) -> list[object]:
    kept = KeptSeat.objects.filter(user=user).order_by("finished_at", "game_id")
    return list(kept.values(*DeletedGame().fields))


Export.include(deleted_games=DeletedGame(many=True))
register(KeptSeat, kept="Only numbers.", export={"deleted_games": _export})
