from types import SimpleNamespace

import pytest
from django.test import override_settings

from accounts import outbox
from accounts.mail import queue as mail_queue
from tests.notify.conftest import deliver, hook, listener, names  # noqa: F401
from tests.notify.listener import Phone
from tests.support.clock import work
from tests.support.players import ok
from tests.support.smtp import smtp_server


@pytest.fixture
def ben(clock, player):
    return player("ben", email="ben@example.org", email_confirmed=True)


@pytest.fixture
def mail():
    """Sends what is due, and gives what has arrived since the last call."""
    with smtp_server() as server, override_settings(**server.settings):

        def arrived():
            work()
            mail_queue.send_due()
            found, server.messages = server.messages, []
            return found

        arrived.server = server
        yield arrived


@pytest.fixture
def heard(clock, ben, mail, hook, deliver, listener):  # noqa: F811
    """Gives Ben every channel, and gives the text of what each has got since the last call."""
    phone = Phone()
    ok(ben.post("me/push/", endpoint=listener.url("/push"), keys=phone.keys), 201)
    for each in ("standard", "discord", "slack"):
        hook(ben, f"/{each}", format=each)

    def arrived():
        work()
        clock.now += outbox.GRACE
        letters, sent = mail(), deliver()

        def at(path):
            return [arrival for arrival in sent if arrival.path == path]

        words = {
            "mail": [" ".join(each.get_content().split()) for each in letters],
            "push": [phone.read(each)["body"] for each in at("/push")],
            "discord": [each.json["content"] for each in at("/discord")],
            "slack": [each.json["text"] for each in at("/slack")],
        }
        programs = [each.json for each in at("/standard")]
        return SimpleNamespace(
            **words,
            letters=letters,
            titles=[phone.read(each)["title"] for each in at("/push")],
            sent=sent,
            people=list(words.values()),
            programs=programs,
            types=[each["type"] for each in programs],
            counts=[len(each) for each in (*words.values(), programs)],
        )

    return arrived
