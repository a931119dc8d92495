import pytest

from config.oidc import Provider
from tests.provider.stand_in import CLIENT_ID, CLIENT_SECRET, running


@pytest.fixture
def provider(db, settings):
    settings.RATE_LIMITS, settings.LIMITS = True, ""
    with running() as server:
        settings.OIDC = Provider(server.issuer, CLIENT_ID, CLIENT_SECRET, "Office", frozenset())
        yield server
