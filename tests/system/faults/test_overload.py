"""More than a server can take, in each way that a request could use up its memory."""

import asyncio
import json
import socket
import sqlite3
import sys
from contextlib import ExitStack, closing, suppress
from itertools import cycle

import pytest

from config.api.streaming import StreamOutlet
from config.server import protocol
from config.server.sockets import allow_many_connections, listen
from tests.support.players import ok, refused, seat_all
from tests.support.postgres import sqlite_run
from tests.support.server import Site, eventually
from tests.support.tuning import tuned
from tests.system.faults import wire
from tests.system.faults.crowd import in_background
from tests.system.operations.scraping import TOKEN, metric

pytestmark = sqlite_run
MIB = 2**20
BIG_BODY = b"{}".ljust(60_000)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    allow_many_connections()
    with Site(tmp_path_factory.mktemp("site"), EIGHTS_METRICS_TOKEN=TOKEN) as site:
        yield site.serve("--no-worker")


@pytest.fixture(scope="module")
def small_server(tmp_path_factory):
    """With limits that a test can reach at once."""
    folder = tmp_path_factory.mktemp("site")
    limits = {
        "config.server.router.MAX_HELD": 2,
        "config.server.protocol.MAX_ARRIVING": 20,
        "config.server.protocol.ARRIVAL_SECONDS": 3,
    }
    with Site(folder, EIGHTS_METRICS_TOKEN=TOKEN, **tuned(limits)) as site:
        yield site.serve("--no-worker")


@pytest.fixture
def connect(server):
    with ExitStack() as stack:
        yield lambda first=b"": stack.enter_context(wire.connect(server, first))
    assert "Traceback" not in server.log


def memory(server):
    (web,) = server.children("web")
    return web.memory_info().rss


def test_what_cannot_be_queued_is_refused_at_once_and_not_kept(server, connect):
    # Enough of them to fill the whole queue, of which each has only a share.
    ana, *_ = players = [server.player() for _ in range(6)]
    heads = [wire.head("POST", "/api/v1/games/", each.token, len(BIG_BODY)) for each in players]
    requests = cycle([head + BIG_BODY for head in heads])
    before = memory(server)
    with closing(sqlite3.connect(server.site.folder / "data/eights.sqlite3", timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")  # Every thread that writes now waits.
        links = [connect(next(requests)) for _ in range(400)]
        eventually(lambda: any(map(wire.has_answered, links)))
        for _ in range(30):
            links += [connect(next(requests)) for _ in range(50)]
            # In step with the server, for which a queue at its door would be the kernel's memory.
            wire.reply_on(connect(b"NOT HTTP\r\n"))
        eventually(lambda: sum(map(wire.has_answered, links)) >= 1400)
        assert memory(server) - before < len(links) * len(BIG_BODY) / 2

    replies = [wire.reply_on(link) for link in links]
    turned_away = [reply for reply in replies if reply.status_code != 201]
    for reply in turned_away:
        refused(reply, 503, "unavailable")
    with closing(sqlite3.connect(server.site.folder / "data/eights.sqlite3")) as database:
        (made,) = database.execute("SELECT count(*) FROM games_game").fetchone()
    assert made == len(replies) - len(turned_away)
    ana.create()


@pytest.mark.parametrize(
    "start",
    [b"GET /", b"GET / HTTP/1.1\r\nX-Filler: ", b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 9000],
    ids=["address", "one header", "many headers"],
)
def test_a_head_without_end_is_cut_off(server, connect, start):
    link, before = connect(start), memory(server)
    with pytest.raises(ConnectionError):
        for _ in range(200):
            link.sendall(b"a" * MIB)
    assert memory(server) - before < 20 * MIB


def test_a_head_is_refused_above_32_kib_with_a_problem(connect):
    def with_filler(size):
        return connect(wire.head("GET", "/healthz", extra=f"X-Filler: {'a' * size}\r\n"))

    ok(wire.reply_on(with_filler(31 * 1024)))
    assert "32 KiB" in refused(wire.reply_on(with_filler(32 * 1024)), 413, "too_large")["detail"]


@pytest.mark.parametrize("sent", [b"\x16\x03\x01 TLS", b"CONNECT localhost:1 HTTP/1.1\r\n\r\n"])
def test_what_is_no_request_gets_a_problem(connect, sent):
    refused(wire.reply_on(connect(sent)), 400, "malformed")


def test_an_offer_of_http2_does_not_lose_the_body(server, connect):
    ana, body = server.player(), json.dumps({"players": 6}).encode()
    offer = "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
    link = connect()
    for _ in range(2):
        link.sendall(wire.head("POST", "/api/v1/games/", ana.token, len(body), offer) + body)
        assert len(ok(wire.reply_on(link), 201)["seats"]) == 6


def test_pipelined_requests_are_answered_but_not_without_end(connect):
    def answered(count):
        last = wire.head("GET", "/healthz", extra="Connection: close\r\n")
        link, replies = connect(wire.head("GET", "/healthz") * (count - 1) + last), b""
        with suppress(ConnectionError):
            while chunk := link.recv(MIB):
                replies += chunk
        return replies.count(b"HTTP/1.1 200")

    assert answered(protocol.MAX_PIPELINED) == protocol.MAX_PIPELINED
    assert answered(500) <= protocol.MAX_PIPELINED


def test_a_stream_ends_with_its_connection_even_with_a_request_behind_it(server, connect):
    stream = wire.head("GET", "/api/v1/me/stream/", server.player().token)
    link = connect(stream + wire.head("GET", "/healthz"))
    eventually(lambda: metric(server, "eights_held_requests") == 1)
    link.close()
    eventually(lambda: metric(server, "eights_held_requests") == 0)


def test_slow_senders_shut_nobody_out_and_are_dropped(small_server):
    part_of_a_body = wire.head("POST", "/api/v1/games/", length=1000) + b"{"
    parts = [b"GET / HTTP/1.1\r\nX-Filler: a", part_of_a_body]
    ana = small_server.player()
    with ExitStack() as stack:
        links = [stack.enter_context(wire.connect(small_server, part)) for part in parts * 15]
        eventually(lambda: sum(map(wire.has_answered, links)) >= 10)
        ana.create()
        replies = sorted(map(wire.reply_on, links), key=lambda reply: reply.status_code)
    # Ana's own request pushes one more out if it arrives in two parts.
    for dropped in replies[:19]:
        refused(dropped, 400, "malformed")
    for pushed_out in replies[20:]:
        refused(pushed_out, 503, "unavailable")
    assert "Traceback" not in small_server.log


def test_past_the_most_open_streams_more_are_refused_and_moves_go_on(small_server):
    server = small_server
    ana, ben = server.player(), server.player()
    game = seat_all([ana, ben])
    with ana.stream("me/stream/") as _first, ben.stream("me/stream/") as _second:
        eventually(lambda: metric(server, "eights_held_requests") == 2)
        refused(ana.ask(game, "stream"), 503, "unavailable")
        refused(ana.ask(game, "log", after=game["version"], wait=30), 503, "unavailable")
        ben.move(game, "draw")
    eventually(lambda: metric(server, "eights_held_requests") == 0)
    with ana.stream("me/stream/") as events:
        assert next(events)["data"]["id"] == game["id"]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has this option.")
def test_the_kernel_is_told_to_drop_a_client_that_reads_nothing():
    [listener] = listen("127.0.0.1", 0, 1)
    with listener, socket.create_connection(listener.getsockname()), listener.accept()[0] as link:
        assert link.getsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT) == 120_000


def test_a_stream_whose_client_falls_behind_ends_after_whole_events_with_no_gap():
    events = [b"%1023d\n" % number for number in range(1000)]

    async def fall_behind():
        sent, reading = asyncio.Queue(), asyncio.Event()

        async def send(message):
            await reading.wait()
            sent.put_nowait(message)

        outlet = StreamOutlet(send, {})
        for event in events:
            outlet.write(event)
        reading.set()
        got = b""
        while (message := await asyncio.wait_for(sent.get(), 10)).get("more_body"):
            got += message["body"]
            outlet.write(b"too late")
        return got

    # In a thread, since a browser test may have left this one with a running loop.
    assert in_background(asyncio.run, fall_behind()).result() == b"".join(events[:257])
