import socket
from ipaddress import ip_network

import pytest

from accounts.notify.sender import Sender
from tests.notify.listener import listening
from tests.support.clock import work
from tests.support.players import ok


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """Stands in for DNS, so that no name is ever really looked up. It maps a name to addresses."""
    known, real = {"localhost": ["127.0.0.1"]}, socket.getaddrinfo

    def look_up(host, port, family=0, type=0, proto=0, flags=0):
        host = host.decode() if isinstance(host, bytes) else host
        flags |= socket.AI_NUMERICHOST
        addresses = known.get(host, [host.encode()])
        return [each for one in addresses for each in real(one, port, family, type, proto, flags)]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return known


@pytest.fixture
def listener(settings):
    settings.WEBHOOK_NETWORKS = [ip_network("127.0.0.1")]
    with listening() as made:
        yield made


@pytest.fixture
def hook(listener):
    """Gives a player a webhook at the listener, by default at /THEIR-NAME."""

    def add(player, path=None, **body):
        url = listener.url(path or f"/{player.name}")
        return ok(player.post("me/webhooks/", url=url, **body), 201)

    return add


@pytest.fixture
def deliver(listener):
    """Does the worker's work, and gives what has arrived since the last call."""

    def arrived():
        work()
        sender = Sender()
        while sender.step():
            pass
        found, listener.arrivals = listener.arrivals, []
        return found

    return arrived
