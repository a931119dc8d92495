import pytest
from playwright.sync_api import expect

from tests.support.browser import whole_browser
from tests.web.backstage import backstage  # noqa: F401
from tests.web.visitor import DESKTOP, Visitor, storage

# A limit against a hang on a busy machine, and no claim about speed.
PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)

# By server, the visitors whose tests are over. A new one costs twice what a reused one does.
_idle = {}


@pytest.fixture
def visit(browser, server, pytestconfig):
    """Opens a browser of its own, logged in as `player` if one is given.

    A test gets an earlier test's, emptied, unless it asks for something special.
    Whoever changes a browser for good, as by faking its clock, must ask for a `fresh` one.
    """
    idle, visitors = _idle.setdefault(server, []), {}

    def open_browser(
        player=None, screen=DESKTOP, pace="instant", at=server, fresh=False, **options
    ):
        reusable = at is server and not (fresh or options)
        if reusable and idle:
            visitor = idle.pop().start_again(player, pace, screen)
        else:
            state = storage(at.url, player, pace)
            options = {"reduced_motion": "reduce"} | options
            chromium = whole_browser(pytestconfig) if "permissions" in options else browser
            context = chromium.new_context(viewport=screen, storage_state=state, **options)
            visitor = Visitor(context, at.url)
        visitors[visitor] = reusable
        return visitor

    yield open_browser
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor, reusable in visitors.items():
        if reusable:
            visitor.leave()
            idle.append(visitor)
        else:
            visitor.context.close()
    assert not errors


@pytest.fixture
def host(server):
    return server.player()


@pytest.fixture
def guest(server):
    return server.player()
