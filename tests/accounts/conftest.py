import pytest

from accounts import outbox
from accounts.mail import queue as mail_queue
from accounts.mail.mime import Message
from accounts.models.user import SWITCHES


@pytest.fixture(autouse=True)
def default_limits(db, settings):
    settings.RATE_LIMITS, settings.LIMITS = True, ""


@pytest.fixture
def plain_letters(monkeypatch):
    """Every kind of letter that has a switch says just what its context does."""

    def compose(user, context):
        return Message(context.get("subject", "Hello"), context.get("body", "Your turn."))

    monkeypatch.setattr(outbox, "briefs", dict(outbox.briefs))  # Some tests register their own.
    for kind in SWITCHES:
        monkeypatch.setitem(mail_queue.composers, kind, compose)
