import random
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice

import psycopg

from config.server.router import PING_SECONDS
from config.server.sockets import allow_many_connections
from games.store.log import PAGE
from tests.support.players import PASSWORD, address, ok, play_out, refused, seat_all
from tests.support.server import eventually
from tests.support.tuning import tuned


def data(events, count=None):
    return [event["data"] for event in islice(events, count)]


def held(server):
    with server.client("metrics") as http:
        text = http.get(f"{server.url}/metrics").text
    return float(text.split("\neights_held_requests ")[1].split()[0])


def test_a_long_poll_answers_when_there_is_news_or_time_is_up(server):
    ana, ben = server.player(), server.player()
    game = seat_all([ana, ben])
    nothing = {"entries": [], "version": game["version"], "more": False}
    assert ok(ana.ask(game, "log", after=game["version"], wait=0.1)) == nothing
    eventually(lambda: held(server) == 0)
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(ana.ask, game, "log", after=game["version"], wait=50)
        eventually(lambda: held(server) == 1)
        [drawn] = ben.move(game, "draw")["entries"]
        assert ok(poll.result(30))["entries"] == [drawn | {"cards": None}]


def test_a_client_that_drops_at_any_point_gets_each_entry_once_and_in_order(server):
    ana, ben = server.player(), server.player()
    game, rng, got = seat_all([ana, ben], max_rounds=2), random.Random(1), []
    watcher = server.visit(ana)
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play_out, [ana, ben], game)
        while not got or got[-1]["data"]["type"] != "game_end":
            resume = {"Last-Event-ID": got[-1]["id"]} if got else {}
            with watcher.stream(address(game, "stream") + "?after=0", **resume) as events:
                got += islice(events, rng.randint(1, 4))
        end = playing.result()
    assert [int(event["id"]) for event in got] == list(range(1, end["version"] + 1))
    assert [entry["at"] for entry in data(got)] == [entry["at"] for entry in ana.log(game)]


def test_each_stream_shows_its_own_viewers_cards(server):
    ana, ben, cat = (server.player() for _ in range(3))
    game = ana.create(players=2)
    with ExitStack() as stack:
        streams = [stack.enter_context(p.stream(address(game, "stream"))) for p in (ana, ben, cat)]
        ben.join(game)
        ben.move(game, "draw")
        for player, events in zip((ana, ben, cat), streams, strict=True):
            assert data(events, 4) == player.log(game)
        assert [hand is None for hand in ben.log(game)[2]["hands"]] == [True, False]
        ok(ana.act(game, "resign"))
        for events in streams:
            assert [entry["type"] for entry in data(events)] == ["forfeit", "game_end"]


def test_a_stream_of_a_long_log_catches_up_and_closes(server):
    ana, ben = server.player(), server.player()
    view = ana.create()
    for _ in range(PAGE // 2 + 5):
        ben.join(view)
        ok(ben.act(view, "leave"), 204)
    ok(ana.act(view, "leave"), 204)
    with ana.stream(address(view, "stream")) as events:
        assert data(events) == ana.log(view)


def test_someone_who_leaves_never_sees_the_next_occupants_cards(server):
    ana, ben, cat = (server.player() for _ in range(3))
    public, private = ana.create(players=3), ana.create(players=3, invite=[ben.name])
    for game in (public, private):
        ben.join(game)
        with ben.stream(address(game, "stream")) as events:
            assert len(data(events, 2)) == 2
            ok(ben.act(game, "leave"), 204)
            cat.join(game, invite_code=game["invite_code"])
            ok(ana.act(game, "start"))
            deals = (entry for event in events if (entry := event["data"])["type"] == "deal")
            deal = next(deals, None)
        assert deal is None if game is private else deal["hands"] == [None] * 3


def test_chat_reaches_those_seated_as_one_line_of_text(server):
    ana, ben, cat = (server.player() for _ in range(3))
    game, text = seat_all([ana, ben]), "a\n\ndata: forged\u2028\x85b"
    path = address(game, "stream") + f"?after={game['version']}"
    with ben.stream(path) as seated, cat.stream(path) as watching:
        said = ok(ana.act(game, "chat", text=text), 201)
        assert next(seated) == {"event": "chat", "data": said | {"text": text}}
        ben.move(game, "draw")
        assert next(watching)["data"]["type"] == next(seated)["data"]["type"] == "draw"


def test_a_deletion_tells_everyone_of_the_name_and_those_seated_of_the_chat(server):
    ana, ben, cat, dan = (server.player() for _ in range(4))
    game = seat_all([ana, ben, cat])
    ok(ana.act(game, "chat", text="Goodbye"), 201)
    ok(ana.act(game, "resign"))
    path = address(game, "stream") + f"?after={game['version'] + 1}"
    with ben.stream(path) as seated, dan.stream(path) as watching:
        ok(ana.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
        assert next(seated) == {"event": "chat_edited", "data": {}}
        assert next(watching) == next(seated) == {"event": "game_changed", "data": {}}
        assert dan.view(game)["seats"][0]["username"] is None
        ben.move(game, "draw")
        assert next(watching)["data"]["type"] == next(seated)["data"]["type"] == "draw"


def test_the_inbox_stream_follows_every_game_and_invitation(server):
    ana, ben = server.player(), server.player()
    game = seat_all([ana, ben], rules={"draw": "once_and_pass"})
    with ana.stream("me/stream/") as events, ana.stream("me/stream/?view=true") as views:
        short = {"id": game["id"], "status": "active", "version": 3, "your_turn": False}
        assert data(events, 1) == [short]
        assert data(views, 1) == [ana.view(game) | {"your_turn": False}]
        ben.move(game, "draw")
        assert data(events, 1) == [short | {"version": 4, "your_turn": True}]
        assert data(views, 1) == [ana.view(game) | {"your_turn": True}]
        invitation = ben.create(players=2, invite=[ana.name])
        assert data(events, 1)[0]["id"] == invitation["id"]
        assert data(views, 1)[0]["invited"]
        ok(ben.act(invitation, "start"))
        for stream in (events, views):
            assert set(data(stream, 1)[0]) == {*short, "gone"}
        ok(ben.act(game, "resign"))
        assert data(events, 1)[0]["status"] == "finished"


def test_resuming_a_finished_stream_at_its_end_tells_a_standard_client_to_stop(server):
    ana, ben = server.player(), server.player()
    game = ok(ben.act(seat_all([ana, ben]), "resign"))
    path, end = address(game, "stream"), game["version"]
    assert ana.http.get(path, headers={"Last-Event-ID": str(end)}).status_code == 204
    standard = {"Accept": "text/event-stream"}
    assert ana.http.get(f"{path}?after={end}", headers=standard).status_code == 204
    assert ana.http.get(f"{path}?after={end}").status_code == 200
    with ana.stream(path, **{"Last-Event-ID": str(end - 1)}) as events:
        assert [event["data"]["type"] for event in events] == ["game_end"]


def test_streams_end_when_their_token_is_revoked(server):
    ana = server.player()
    game = ana.create()
    with ana.stream(address(game, "stream")) as log, ana.stream("me/stream/") as inbox:
        ok(ana.post("auth/logout/"), 204)
        assert len(data(log)) == len(data(inbox)) == 1


def test_a_quiet_stream_is_pinged(new_site):
    assert PING_SECONDS == 15, "Clients take a longer silence for a dead connection: docs/api.md."
    site = new_site(**tuned({"config.server.router.PING_SECONDS": 0.2}))
    server = site.serve("--workers", "1", "--no-worker")
    with server.player().http.stream("GET", "me/stream/") as response:
        assert list(islice(response.iter_bytes(), 2)) == [b": ping\n\n"] * 2


def test_streams_long_polls_and_invitations_are_capped_for_each_account(new_site):
    limits = {"EIGHTS_RATE_LIMITS": "on", "EIGHTS_LIMITS": "streams=2,long_polls=1,invitations=1"}
    site = new_site(EIGHTS_METRICS_TOKEN="metrics", **limits)
    server = site.serve("--workers", "1", "--no-worker")
    ana = server.player()
    game = ana.create()
    with ThreadPoolExecutor() as pool:
        with ana.stream("me/stream/") as _first, ana.stream(address(game, "stream")) as _second:
            poll = pool.submit(ana.ask, game, "log", after=1, wait=30)
            eventually(lambda: held(server) == 3)
            refused(ana.get("me/stream/"), 429, "rate_limited")
            refused(ana.ask(game, "log", after=1, wait=30), 429, "rate_limited")
        eventually(lambda: held(server) == 1)
        with ana.stream("me/stream/") as events:
            assert data(events, 1)[0]["id"] == game["id"]
        ok(ana.act(game, "leave"), 204)
        assert ok(poll.result())["entries"][0]["type"] == "game_end"

    ben = server.player()
    first, second = (ben.create(players=2, invite=[ana.name]) for _ in range(2))
    with ana.stream("me/stream/") as events:
        ben.create(players=2, invite=[ana.name])
        own = ana.create()
        assert [news["id"] for news in data(events, 2)] == [first["id"], own["id"]]
        ok(ana.act(first, "leave"), 204)
        assert {news["id"] for news in data(events, 2)} == {first["id"], second["id"]}


def test_2000_streams_hold_no_thread_or_connection_each(server):
    allow_many_connections()
    ana, ben = server.player(), server.player()
    game = seat_all([ana, ben])
    request = (
        f"GET /api/v1/{address(game, 'stream')}?after={game['version']} HTTP/1.1\r\n"
        f"Host: localhost\r\nAuthorization: Bearer {ana.token}\r\n\r\n"
    )
    with ExitStack() as stack:
        sockets = []
        for _ in range(20):
            address_ = ("127.0.0.1", server.port)
            batch = [
                stack.enter_context(socket.create_connection(address_, 60)) for _ in range(100)
            ]
            for each in batch:
                each.sendall(request.encode())
            sockets += [read_until(each, b": ping") for each in batch]
        assert sum(child.num_threads() for child in server.children()) < 60
        if url := server.site.database_url:
            with psycopg.connect(url) as database:
                sql = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
                assert database.execute(sql).fetchone()[0] < 30
        ben.move(game, "draw")
        for each in sockets:
            read_until(each, b'"type":"draw"')
    eventually(lambda: held(server) == 0)


def read_until(connection, wanted):
    got = b""
    while wanted not in got:
        chunk = connection.recv(4096)
        assert chunk, got
        got += chunk
    return connection
