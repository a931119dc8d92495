import pickle
from pkgutil import resolve_name

import pytest

from games.play import chores
from games.play.search.searcher import Searcher, SearchFailed
from tests.moderation.conftest import mod, moderator  # noqa: F401
from tests.support.checked_replies import replies_keep_to_the_schemas  # noqa: F401


class Searches:
    """The real searches, in this process. It keeps their arguments, and fails while `broken`."""

    def __init__(self):
        self.asked, self.broken, self.meanwhile = [], False, []

    def run(self, function, *arguments):
        self.asked.append(pickle.loads(pickle.dumps(arguments)))
        while self.meanwhile:
            self.meanwhile.pop()()
        if self.broken:
            raise SearchFailed("It is broken.")
        return resolve_name(function)(*self.asked[-1])


@pytest.fixture
def searches(monkeypatch):
    made = Searches()
    monkeypatch.setattr(Searcher, "run", lambda _, *job: made.run(*job))
    monkeypatch.setattr(chores, "experts", chores.Experts())
    return made
