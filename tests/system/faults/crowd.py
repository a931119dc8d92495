"""Players who keep playing whatever happens to the server, and remember what it told them."""

import random
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import httpx

from tests.support.players import address, events, ok, refused, sensible
from tests.support.server import eventually

PATIENCE_SECONDS = 120


def insist(request, *arguments, **fields):
    """Repeats a request, as a client should, until something other than an outage answers."""
    give_up = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < give_up:
        with suppress(httpx.TransportError):
            response = request(*arguments, **fields)
            if response.status_code != 503:
                return response
            refused(response, 503, "unavailable")
        time.sleep(0.1)
    raise AssertionError("The server never came back.")


def together(*calls):
    """Makes the calls at one moment, and gives their results.

    On a busy machine a request can wait too long for a lock. Its 503 is then sent again.
    """
    gate = threading.Barrier(len(calls))

    def run(call):
        gate.wait()
        give_up = time.monotonic() + 30
        while getattr(result := call(), "status_code", None) == 503 and time.monotonic() < give_up:
            time.sleep(0.1)
        return result

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def in_background(work, *arguments):
    """A daemon, unlike an executor's threads, so that a failed test does not wait for it."""
    future = Future()

    def run():
        try:
            future.set_result(work(*arguments))
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


class Follower:
    """Streams a game to its end, and resumes from the last event whenever it is cut off."""

    def __init__(self, player, game):
        self.entries, self.connections = [], 0
        self.done = in_background(self._follow, player, address(game, "stream"))

    def _follow(self, player, path):
        last_id = "0"
        while not (self.entries and self.entries[-1]["type"] == "game_end"):
            response = insist(_open_stream, player, path, last_id)
            assert response.status_code == 200, response.read()
            self.connections += 1
            with suppress(httpx.TransportError):
                for event in events(response.iter_lines()):
                    if "id" in event:  # An outage that extends a clock is told without one.
                        last_id = event["id"]
                        self.entries.append(event["data"])
            response.close()


def _open_stream(player, path, last_id):
    request = player.http.build_request("GET", path, headers={"Last-Event-ID": last_id})
    response = player.http.send(request, stream=True)
    if response.status_code != 200:
        response.read()
    return response


class Pair:
    """Two people and a bot, who play one game after another."""

    def __init__(self, players, seed):
        self.players, self._rng = players, random.Random(seed)
        self.acknowledged = []  # (game id, player, key, body, the reply's entries)
        self.followers = {}  # By game id.

    def play_until(self, stop):
        host, guest = self.players
        table = {"players": 3, "bots": ["easy"], "max_rounds": 1}
        for number in count():
            game = ok(insist(host.post, "games/", f"table-{number}", **table), 201)["id"]
            self.followers[game] = [Follower(player, game) for player in self.players]
            view = ok(insist(guest.act, game, "join", "join"))
            while view["status"] == "active":
                view = self._take_turn(game, view)
            if stop.is_set():
                return

    def _take_turn(self, game, view):
        turn, version = view["round"]["turn"], view["version"]
        if view["seats"][turn]["bot"]:
            ok(insist(self.players[0].ask, game, "log", after=version, wait=20))
            return ok(insist(self.players[0].ask, game))
        player, key = self.players[turn], f"move-{version}"
        body = sensible(ok(insist(player.ask, game)), self._rng) | {"version": version}
        # Nobody else can move now, so even the repeat of a move whose reply was lost gets a 201.
        reply = ok(insist(player.act, game, "moves", key, **body), 201)
        self.acknowledged.append((game, player, key, body, reply["entries"]))
        return reply["game"]

    def check(self):
        host = self.players[0]
        listed = ok(host.get("me/games/", limit=100))["results"]
        assert {game["id"]: game["status"] for game in listed} == dict.fromkeys(
            self.followers, "finished"
        )
        for game, followers in self.followers.items():
            log = host.log(game)
            told = [_public(entries[0]) for id_, *_, entries in self.acknowledged if id_ == game]
            assert [_public(entry) for entry in log if entry.get("by") == "player"] == told
            for follower in followers:
                follower.done.result(PATIENCE_SECONDS)
                assert list(map(_public, follower.entries)) == list(map(_public, log))
        for game, player, key, body, entries in self.acknowledged[::10]:
            again = ok(player.act(game, "moves", key, **body), 201)["entries"]
            assert list(map(_public, again)) == list(map(_public, entries))


def _public(entry):
    """Without the cards that the end of the game uncovers."""
    return {name: entry.get(name) for name in ("seq", "type", "at", "seat", "card", "count")}


class Crowd:
    """Several pairs at once. With two servers, the two people of each game use one each."""

    def __init__(self, *servers, pairs=3):
        self._site, self._stop = servers[0].site, threading.Event()
        self.pairs = [
            Pair([servers[(seed + seat) % len(servers)].player() for seat in (0, 1)], seed)
            for seed in range(pairs)
        ]
        self._playing = [in_background(pair.play_until, self._stop) for pair in self.pairs]

    @property
    def followers(self):
        return [one for pair in self.pairs for both in pair.followers.values() for one in both]

    def plays_on(self, moves=6):
        """Returns once every pair has had so many more moves acknowledged."""
        goals = [len(pair.acknowledged) + moves for pair in self.pairs]

        def reached():
            for playing in self._playing:
                assert not playing.done(), playing.result()
            return all(len(p.acknowledged) >= g for p, g in zip(self.pairs, goals, strict=True))

        eventually(reached, PATIENCE_SECONDS)

    def finishes_with_nothing_lost(self):
        self.plays_on()
        self._stop.set()
        for playing in self._playing:
            playing.result(PATIENCE_SECONDS)
        for pair in self.pairs:
            pair.check()
        self._site.manage("verify_games")
        for process in self._site.processes:
            _, crashed, trace = process.log.partition("Traceback")
            assert not crashed, trace[:4000]
