"""Any two writes may meet, on two servers, and neither deadlocks or fails."""

import random
import time
from datetime import UTC, datetime, timedelta
from functools import cached_property, partial
from itertools import combinations_with_replacement

from tests.support.players import PASSWORD, ok, seat_all
from tests.support.postgres import deadlocks, postgres_run
from tests.support.server import eventually
from tests.system.faults.crowd import together

pytestmark = postgres_run


class Scene:
    """Two players, one on each server, and the games that the writes need."""

    def __init__(self, pair, admin):
        self.sql, self.admin = pair.sql, admin
        self.players = [pair.player(server) for server in pair.servers]

    @cached_property
    def running(self):
        return seat_all(self.players, rated=True)

    @cached_property
    def finished(self):
        game = seat_all(self.players, rated=True)
        ok(self.players[0].act(game, "resign"))
        return game

    @cached_property
    def waiting(self):
        return {player: player.create(players=3) for player in self.players}

    @cached_property
    def tournament(self):
        made = ok(self.players[0].post("tournaments/", name="Cup", stages=1), 201)
        for player in self.players:
            ok(player.post(f"tournaments/{made['id']}/join/"))
        return f"tournaments/{made['id']}"

    def message_of(self, player):
        ok(player.act(self.running, "chat", text="Hi"), 201)
        sql = "SELECT id FROM games_chatmessage WHERE author_id = %s"
        return self.sql(sql, [player.id]).fetchone()[0]


def _tomorrow():
    return (datetime.now(UTC) + timedelta(days=1)).isoformat()


# Each prepares what it needs, and gives the write itself.
WRITES = {
    "move": lambda s, me, you: partial(me.act, s.running, "moves", action="draw"),
    "resign": lambda s, me, you: partial(me.act, s.running, "resign"),
    "autoplay": lambda s, me, you: partial(me.act, s.running, "autoplay", mode="forced"),
    "away": lambda s, me, you: s.running and partial(me.post, "me/away/", until=_tomorrow()),
    "chat": lambda s, me, you: partial(me.act, s.running, "chat", text="Hi"),
    "last word": lambda s, me, you: partial(me.act, s.finished, "chat", text="Bye"),
    "rematch": lambda s, me, you: partial(me.act, s.finished, "rematch"),
    "open": lambda s, me, you: partial(me.post, "games/", players=2, invite=[you.name]),
    "invite": lambda s, me, you: partial(me.act, s.waiting[me], "invitations", username=you.name),
    "join": lambda s, me, you: partial(me.act, s.waiting[you], "join"),
    "block": lambda s, me, you: partial(me.post, "me/blocks/", username=you.name),
    "delete": lambda s, me, you: partial(
        me.http.request, "DELETE", "me/", json={"password": PASSWORD}
    ),
    "suspend": lambda s, me, you: (
        s.running and partial(s.admin, f"accounts/user/{me.id}/suspend/", until="for_good")
    ),
    "match": lambda s, me, you: partial(me.post, "games/match/", players=2, max_rounds=7),
    "first stage": lambda s, me, you: partial(s.players[0].post, f"{s.tournament}/start/"),
    "rename": lambda s, me, you: s.running and partial(s.admin, f"accounts/user/{me.id}/rename/"),
    "void": lambda s, me, you: partial(s.admin, f"games/game/{s.finished['id']}/void/"),
    "hide": lambda s, me, you: partial(s.admin, f"games/chatmessage/{s.message_of(you)}/hide/"),
}


def race(rng, *writes):
    def after(delay, write):
        time.sleep(delay)
        return write()

    return together(*[partial(after, rng.uniform(0, 0.015), write) for write in writes])


def test_every_pair_of_writes(pair):
    rng, admin, worked = random.Random(10), pair.administrator(pair.right), set()
    for names in combinations_with_replacement(WRITES, 2):
        scene = Scene(pair, admin)
        ana, ben = rng.sample(scene.players, 2)
        first, second = WRITES[names[0]](scene, ana, ben), WRITES[names[1]](scene, ben, ana)
        for name, reply in zip(names, race(rng, first, second), strict=True):
            assert reply.status_code < 500, (names, reply.text)
            worked |= {name} if reply.status_code < 400 else set()
    assert worked == set(WRITES)
    assert deadlocks(pair.site.database_url) == 0
    eventually(lambda: all(server.answers() for server in pair.servers))


def test_a_block_that_races_an_invitation_leaves_none(pair):
    rng = random.Random(11)
    ana, ben = (pair.player(server) for server in pair.servers)
    for _ in range(30):
        game = ana.create(players=2)
        invite = partial(ana.act, game, "invitations", username=ben.name)
        _, blocked = race(rng, invite, partial(ben.post, "me/blocks/", username=ana.name))
        ok(blocked, 201)
        assert ana.view(game)["seats"][1]["state"] == "open"
        ok(ben.http.delete(f"me/blocks/{ana.name}/"), 204)
