import pytest
from playwright.sync_api import expect

from tests.web.backstage import backstage  # noqa: F401
from tests.web.visitor import DESKTOP, Visitor, storage

# A limit against a hang on a busy machine, and no claim about speed.
PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
def visit(browser, server):
    """Opens a browser of its own, logged in as `player` if one is given."""
    visitors = []

    def open_browser(player=None, screen=DESKTOP, pace="instant", at=server, **options):
        state = storage(at.url, player, pace)
        options = {"reduced_motion": "reduce"} | options
        context = browser.new_context(viewport=screen, storage_state=state, **options)
        visitors.append(Visitor(context, at.url))
        return visitors[-1]

    yield open_browser
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.context.close()
    assert not errors


@pytest.fixture
def host(server):
    return server.player()


@pytest.fixture
def guest(server):
    return server.player()
