import gc
import random
import shutil
from contextlib import ExitStack, nullcontext
from itertools import takewhile
from threading import Thread
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.test import override_settings

from accounts.auth import tokens
from accounts.auth.hashers import Argon2Hasher
from accounts.limits.requests import RequestCounter
from accounts.models import User
from config.db.sql import is_postgres
from games.lobby import hosting
from games.play import upkeep
from tests.languages import catalogues
from tests.support import processes
from tests.support.browser import browser  # noqa: F401
from tests.support.clock import clock  # noqa: F401
from tests.support.decks import SAMPLE
from tests.support.players import PASSWORD, Player, local_client, seat_all
from tests.support.server import Site, migrated_postgres, migrated_sqlite
from tests.support.smtp import smtp_server
from tests.support.tuning import ONE_SALT

pytest.register_assert_rewrite("tests.system.faults.crowd")
_PAST_THE_SERVER = pytest.StashKey[bool]()
_shared_site = ExitStack()


def pytest_configure():
    """Before pytest-xdist starts its processes, so that none reads a file being written."""
    catalogues.compile_changed()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """Migrates while the processes collect, or they would all wait for one of them to do it."""
    if not is_postgres():
        Thread(target=migrated_sqlite).start()


def pytest_itemcollected(item):
    processes.mark(item)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    with processes.forbidden(not item.get_closest_marker("process")):
        return (yield)


def pytest_collection_modifyitems(items):
    """Files that start real processes go first, so that no core ends up idle behind one.

    Those that share a server lead, so that it can stop early.
    """
    sharing, starting = (
        {item.path for item in items if fixtures.intersection(item.fixturenames)}
        for fixtures in (processes.SHARED_FIXTURES, processes.OWN_FIXTURES)
    )
    items.sort(key=lambda item: 0 if item.path in sharing else 1 if item.path in starting else 2)


def pytest_runtest_setup(item):
    """After the last test that needs the shared server, its polling would only slow the rest."""
    if item.stash.get(_PAST_THE_SERVER, False):
        _shared_site.close()


def pytest_collection_finish(session):
    for item in takewhile(
        lambda item: "_shared_server" not in item.fixturenames, session.items[::-1]
    ):
        item.stash[_PAST_THE_SERVER] = True
    gc.freeze()  # What is loaded by now lives for ever, so collections need not look at it.


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    """The tests' own database starts as a copy of a migrated one too."""
    test = settings.DATABASES["default"]["TEST"]
    with processes.forbidden(False):  # One `migrate` makes it, for the whole run.
        if is_postgres():
            test["TEMPLATE"] = migrated_postgres()
        else:
            shutil.copy(migrated_sqlite(), test["NAME"])


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_keepdb):
    """Or Django would delete SQLite's copy before using it."""
    return django_db_keepdb or not is_postgres()


@pytest.fixture
def real_hashes():
    """Keeps Argon2's real cost, for a test of it or of a race that needs a hash to take time."""


@pytest.fixture(autouse=True)
def _cheap_hashes(request):
    """Argon2 at its lowest cost in this process. Real servers keep the real one."""
    real = "real_hashes" in request.fixturenames
    with nullcontext() if real else patch.multiple(Argon2Hasher, memory_cost=8, time_cost=1):
        yield


@pytest.fixture(autouse=True)
def _same_deals():
    """In this process, every run of a test deals the same cards, and the bots play them alike."""
    rng = random.Random(8)
    seeded = SimpleNamespace(token_hex=lambda size: rng.randbytes(size).hex(), choice=rng.choice)
    upkeep._dice.seed(8)
    with patch.object(hosting, "secrets", seeded):
        yield


@pytest.fixture(autouse=True)
def _no_requests_counted():
    """Account ids recur, so on a fast machine many tests together could reach one's limit."""
    with patch("accounts.api.base.request_counter", RequestCounter()):
        yield


@pytest.fixture
def player(db):
    """Makes an account and gives its client of the API in this process. Its row is `.user`."""

    def make(name, **fields):
        user = User.objects.create(username=name, password=make_password(PASSWORD), **fields)
        _, token = tokens.issue(user)
        made = Player(local_client(token), name, token)
        made.user = user
        return made

    return make


@pytest.fixture
def ana(player):
    return player("ana")


@pytest.fixture
def ben(player):
    return player("ben")


@pytest.fixture
def cat(player):
    return player("cat")


@pytest.fixture
def dan(player):
    return player("dan")


@pytest.fixture
def sample(ana, ben, cat, dan):
    """The rule sheet's sample game, just dealt: see `decks.SAMPLE`. It is Ben's turn."""
    return seat_all([ana, ben, cat, dan], decks=[SAMPLE])


@pytest.fixture(scope="session")
def server(_shared_server):
    """A real `eights serve`, shared by the tests that leave it as they found it. No rate limits."""
    return _shared_server


@pytest.fixture(scope="session")
def _shared_server(tmp_path_factory):
    """Under a name of its own, since some files have another `server`."""
    with _shared_site:
        site = Site(tmp_path_factory.mktemp("server"), EIGHTS_METRICS_TOKEN="metrics")
        yield _shared_site.enter_context(site).serve("--workers", "2", **ONE_SALT)


@pytest.fixture
def new_site(tmp_path_factory):
    """Makes installations of a test's own: see `Site`."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(
            Site(tmp_path_factory.mktemp("site"), **options)
        )


@pytest.fixture
def smtp():
    with smtp_server() as server, override_settings(**server.settings):
        yield server
