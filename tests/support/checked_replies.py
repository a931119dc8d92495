"""Import this fixture in a conftest.py, and every reply in that folder is checked."""

import pytest

from tests.clients.schemas import check
from tests.support.players import InProcess


@pytest.fixture(autouse=True)
def replies_keep_to_the_schemas(monkeypatch):
    """Each reply here must be as today's schema says."""
    handle = InProcess.handle_request

    def checked(transport, request):
        response = handle(transport, request)
        check(response)
        return response

    monkeypatch.setattr(InProcess, "handle_request", checked)
