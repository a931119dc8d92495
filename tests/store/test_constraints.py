"""What must never happen, the database itself refuses."""

import pytest
from django.db import IntegrityError
from django.db.models import ProtectedError
from django.utils import timezone

from games.models import Game, MoveLogEntry, Seat

IMPOSSIBLE = {
    "one account in two seats": lambda user: Seat.objects.filter(number=1).update(user=user),
    "two seats with one number": lambda _: Seat.objects.filter(number=1).update(number=0),
    "a person and a bot in one seat": lambda _: Seat.objects.update(bot="easy"),
    "two entries with one seq": lambda _: MoveLogEntry.objects.create(
        game=Game.objects.get(), seq=1, type="pass", at=timezone.now(), fields={}
    ),
    "a running game that is never due": lambda _: Game.objects.update(due_at=None),
    "an end without a reason": lambda _: Game.objects.update(status="finished", due_at=None),
    "rated practice": lambda _: Game.objects.update(rated=True),
}


@pytest.mark.parametrize("name", IMPOSSIBLE)
def test_the_database_refuses(sample, ana, name):
    with pytest.raises(IntegrityError):
        IMPOSSIBLE[name](ana.user)


def test_deleting_a_user_row_cannot_take_shared_games_with_it(sample, ben):
    with pytest.raises(ProtectedError):
        ben.user.delete()
