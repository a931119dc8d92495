"""Moves from memory on two real servers, with streams open and other changes racing them."""

import random
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

from tests.support.players import PASSWORD, address, ok, refused, seat_all, sensible
from tests.support.postgres import postgres_run

pytestmark = postgres_run


def play(pair, seed):
    """One short game, each request on either server. Gives its id."""
    rng, people = random.Random(seed), [pair.player() for _ in range(3)]
    visits = [[server.visit(person) for server in pair.servers] for person in people]
    view, made = seat_all(people, max_rounds=2), []
    until = (datetime.now(UTC) + timedelta(days=1)).isoformat()

    def follow(server):
        with server.visit(people[0]).stream(address(view, "stream")) as events:
            return [event["data"]["seq"] for event in events if "id" in event]

    def meddle(player, mode, leaves):
        ok(player.post("me/away/", until=until)) if leaves else player.http.delete("me/away/")
        return player.act(view, "autoplay", mode=mode).is_success

    with ThreadPoolExecutor(3) as pool:
        streams = [pool.submit(follow, server) for server in pair.servers]
        while view["round"]:
            seat, mode, leaves = rng.randrange(3), rng.choice(["off", "forced"]), rng.random() < 0.5
            meddling = rng.random() < 0.2 and pool.submit(meddle, visits[seat][0], mode, leaves)
            player = rng.choice(visits[view["round"]["turn"]])
            if (view := player.view(view))["you"]["legal_moves"]:
                reply = player.act(view, "moves", **sensible(view, rng), version=view["version"])
                assert reply.status_code in (201, 409), reply.text
                made += reply.json().get("entries", [])
            switched = meddling and meddling.result()
            view = rng.choice(visits[seat]).view(view)
            if switched and view["round"]:
                assert view["you"]["autoplay"] == mode
                assert bool(view["seats"][seat]["away_until"]) == leaves
        for stream in streams:
            assert stream.result() == list(range(1, view["version"] + 1))
    log = people[0].log(view)
    by_hand = [e["seq"] for e in log if e.get("by") == "player" and not e.get("auto")]
    assert by_hand == [entry["seq"] for entry in made if "by" in entry]
    return view["id"]


def test_nothing_is_lost_or_overwritten(pair):
    with ThreadPoolExecutor(4) as pool:
        games = list(pool.map(play, [pair] * 4, range(4)))
    pair.site.manage("verify_games", *games)


def test_what_one_server_ends_the_other_refuses_at_once(pair):
    ana, ben, cat = (pair.player() for _ in range(3))
    game = seat_all([ana, ben, cat])
    for _ in range(2):
        ben.move(game, "draw")
    ok(pair.fast.visit(cat).http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    assert ben.move(game, "draw")["game"]["seats"][2]["username"] is None
    ok(pair.fast.visit(ben).post("auth/logout/"), 204)
    refused(ben.act(game, "moves", action="draw"), 401, "not_authenticated")
