import pytest

from games.moderation.services import rights
from tests.moderation.desk import Desk


@pytest.fixture
def mod(player):
    made = player("mod")
    rights.appoint(made.user.pk, "For the test")
    made.user.refresh_from_db()
    return Desk(made)
