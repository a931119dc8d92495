"""What a process remembers of tables and tokens is never the truth."""

import random
from collections import Counter, OrderedDict
from datetime import timedelta
from uuid import UUID

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.auth import tokens
from accounts.models import Token, User
from accounts.sanctions import services as sanctions
from games.engine.cards import CARDS
from games.integrity import checking
from games.models import Game, Hand, Heartbeat, MoveLogEntry, Round, Seat
from games.personal_data import deletion
from games.play import fast_path, outages
from games.play.api import token_cache
from games.store import recent, wakeups
from games.store.load import load
from tests.support.clock import work
from tests.support.players import local_client, ok, refused, seat_all, sensible


class World:
    """Two servers' memories, wake-ups that come late or never, and all that can change a game."""

    def __init__(self, players, clock, monkeypatch, seed):
        self.players, self.clock, self.rng = players, clock, random.Random(seed)
        self._patch, self._backup = monkeypatch.setattr, None
        self._servers = [(OrderedDict(), {}, []) for _ in range(2)]
        self._patch(wakeups, "tell_this_process", self._announce)
        self.view = seat_all(players, turn_seconds=7200, rules={"target_score": 1000})
        self.id, self.seen = UUID(self.view["id"]), Counter()

    def _announce(self, news):
        for _, _, unheard in self._servers:
            unheard.append(news.payload)

    def go_to_a_server(self):
        games, known_tokens, unheard = self.rng.choice(self._servers)
        self._patch(recent, "_games", games)
        self._patch(token_cache, "_cache", known_tokens)
        while unheard and self.rng.random() < 0.95:
            # Unlike the hub, this forgets nothing, so that only the stamp protects the game.
            if (moved := wakeups.read_move(unheard.pop(0))) and self.rng.random() < 0.95:
                self.seen["followed"] += bool(fast_path.follow(self.id, moved))

    def on_turn(self):
        return self.players[load(self.id).game.round.turn]

    def move(self):
        player = self.on_turn()
        before = player.view(self.id)
        with CaptureQueriesContext(connection) as queries:
            made = player.move(self.id, **sensible(before, self.rng))
        self.seen["from memory"] += not any("JOIN games_seat" in each["sql"] for each in queries)
        assert made["entries"][0]["seq"] == before["version"] + 1
        assert made["game"] == player.view(self.id)

    def wait(self):
        self.clock.advance(minutes=self.rng.choice([1, 30]))
        Heartbeat.objects.update_or_create({"at": self.clock.now}, pk=1)
        work()

    def outage(self):
        gone = self.clock.now - timedelta(hours=3)
        Heartbeat.objects.update_or_create({"at": gone}, pk=1)
        outages.beat()

    def away(self):
        player = self.rng.choice(self.players)
        if self.rng.random() < 0.5:
            ok(player.post("me/away/", until=(self.clock.now + timedelta(hours=9)).isoformat()))
        else:
            ok(player.http.delete("me/away/"), 204)

    def autoplay(self):
        mode = self.rng.choice(["off", "forced"])
        ok(self.rng.choice(self.players).act(self.id, "autoplay", mode=mode))

    def rename(self):
        user_id = self.rng.choice(self.players).user.pk
        deletion.note_rename(user_id)
        User.objects.filter(pk=user_id).update(username=f"n{self.rng.getrandbits(40)}")

    def suspension(self):
        player = self.on_turn()
        move = sensible(player.view(self.id))
        sanctions.suspend(player.user, self.clock.now + timedelta(days=1), "Spam")
        refused(player.act(self.id, "moves", **move), 403, "suspended")
        sanctions.lift(player.user)

    def revocation(self):
        player = self.on_turn()
        move = sensible(player.view(self.id))
        Token.objects.filter(user=player.user).delete()
        body = self.rng.choice([move, {"action": "sing"}, move | {"version": 1}])
        refused(player.act(self.id, "moves", **body), 401, "not_authenticated")
        player.http = local_client(tokens.issue(player.user)[1])

    def backup(self):
        """Takes one, or goes back to the last."""
        if self._backup is None:
            models = (User, Game, Seat, Round, Hand, MoveLogEntry)
            self._backup = [row for model in models for row in model.objects.all()]
            return
        for model in (Round, Hand, MoveLogEntry):
            model.objects.all().delete()
        for row in self._backup:
            row.save_base()
        self._backup = None


@pytest.mark.parametrize("seed", [1, 2])
def test_random_interleaving(ana, ben, cat, clock, monkeypatch, seed):
    world = World([ana, ben, cat], clock, monkeypatch, seed)
    others = [world.wait, world.outage, world.away, world.autoplay, world.rename]
    others += [world.suspension, world.revocation, world.backup]
    steps = [*others * 4, *[world.move] * 90]
    world.rng.shuffle(steps)
    for step in steps:
        world.go_to_a_server()
        step()
        stored = load(world.id)
        if known := recent.find(world.id, stored.version, stored.stamp):
            assert known.table._replace(due_at=stored.due_at) == stored
    checking.check(world.id)
    assert 20 < world.seen["from memory"] < 90
    assert world.seen["followed"] > 20


@pytest.mark.django_db(transaction=True)
def test_a_move_from_memory_reads_nothing(sample, ben):
    ben.move(sample, "draw")
    with CaptureQueriesContext(connection) as queries:
        ben.move(sample, "draw", key="k")
    assert not [each for each in queries if each["sql"].lstrip().startswith("SELECT")]
    assert len(queries) == 1 or connection.vendor == "sqlite"


def test_a_wake_up_names_no_card_but_the_one_played(ana, ben, monkeypatch):
    game, rng, told = seat_all([ana, ben]), random.Random(3), []
    monkeypatch.setattr(wakeups, "tell_this_process", lambda news: told.append(news.payload))
    for _ in range(40):
        player = [ana, ben][game["round"]["turn"]]
        move = sensible(player.view(game), rng)
        game = player.move(game, **move)["game"]
        payload = told.pop()
        assert [name for name in CARDS if name in payload] == (
            [move["card"]] if "card" in move else []
        )


def test_only_so_many_games_are_cached(sample):
    table = load(UUID(sample["id"]))
    for number in range(recent.MAX_GAMES + 1):
        recent.put(recent.Step(table._replace(id=UUID(int=number))))
    assert (recent.latest(UUID(int=0)), bool(recent.latest(UUID(int=1)))) == (None, True)
