import pytest

from games.models import ChatMessage
from games.moderation.services import rights
from tests.moderation.desk import Desk
from tests.support.players import ok


@pytest.fixture
def moderator(player):
    def make(name, **options):
        made = player(name)
        rights.appoint(made.user.pk, "For the test", **options)
        made.user.refresh_from_db()
        return Desk(made)

    return make


@pytest.fixture
def mod(moderator):
    return moderator("mod")


@pytest.fixture
def seer(moderator):
    return moderator("seer", see_hidden_cards=True)


@pytest.fixture
def root(player):
    return Desk(player("root", is_staff=True, is_superuser=True))


@pytest.fixture
def said(sample, ben):
    ok(ben.act(sample, "chat", text="You play like a goat"), 201)
    return ChatMessage.objects.get()


@pytest.fixture
def report(sample, said, ana):
    """Its id."""
    return ok(ana.post("reports/", reason="Rude", game=sample["id"], message=1), 201)["id"]
