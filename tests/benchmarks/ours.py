"""`eights serve` as shipped, with accounts to play on it and games to play."""

import random
import secrets
import tempfile
from contextlib import contextmanager
from time import perf_counter
from typing import NamedTuple

from games.engine import game as engine
from games.engine.fairness import FairShuffle
from games.engine.rules import Rules
from tests.benchmarks import postgres
from tests.benchmarks.load import SEATS, choose, in_parallel
from tests.benchmarks.report import Failed, note, require
from tests.benchmarks.wire import Connection, Stream, get, post
from tests.support.server import Site

API = "/api/v1"
FOUNDER = "founder"


class Account(NamedTuple):
    id: int
    name: str
    token: str

    def get(self, path):
        return get(f"{API}/{path}", {"Authorization": f"Bearer {self.token}"})

    def post(self, path, **body):
        headers = {"Authorization": f"Bearer {self.token}", "Idempotency-Key": secrets.token_hex()}
        return post(f"{API}/{path}", body, headers)

    def put(self, path, **body):
        return post(f"{API}/{path}", body, {"Authorization": f"Bearer {self.token}"}, "PUT")


class Step(NamedTuple):
    seat: int
    request: bytes
    version: int  # After the move.
    next_seat: int


@contextmanager
def running_ours(accounts, streams=False, **env):
    with (
        tempfile.TemporaryDirectory(prefix="eights-bench-") as folder,
        Site(folder, empty=True, **env) as site,
    ):
        server = site.serve()
        with postgres.connect(site.database_url) as database:
            ours = Ours(server, database, _register(server, database, accounts), streams)
            try:
                yield ours
            except Failed:
                # The log is about to be deleted, and it may have the cause.
                lines = [line for line in ours.server.log.splitlines() if " INFO " not in line]
                note("\n".join(["The server's log, without requests, ends:", *lines[-20:]]))
                raise


def _register(server, database, count):
    """One account registers, and the others are copies: hashing each password would take long."""
    server.player(FOUNDER).http.close()
    postgres.copy_rows(
        database,
        "accounts_user",
        f"FROM accounts_user t, generate_series(1, {count}) n",
        username="'player' || n",
    )
    stem = secrets.token_hex(20)
    token = f"'{stem}' || lpad(u.id::text, 8, '0')"
    copies = f"accounts_user u WHERE u.username <> '{FOUNDER}' ORDER BY u.id"
    postgres.copy_rows(
        database,
        "accounts_token",
        f"FROM accounts_token t, {copies}",
        user_id="u.id",
        digest=f"encode(sha256(({token})::bytea), 'hex')",
    )
    return [
        Account(*row) for row in database.execute(f"SELECT id, username, {token} FROM {copies}")
    ]


class Ours:
    name = "Crazy Eights"

    def __init__(self, server, database, accounts, streams):
        self.server, self.port = server, server.port
        self.database, self.accounts, self._streams = database, accounts, streams

    @property
    def process(self):
        return self.server.process

    @contextmanager
    def stopped(self):
        self.server.stop()
        yield
        self.server = self.server.site.serve(port=self.port)

    async def connect(self):
        return await Connection().open(self.port)

    async def prepare(self, tables, games_each):
        return await in_parallel([self.table(number, games_each) for number in range(tables)])

    async def table(self, number, count):
        """`count` games between the same four accounts, each with a connection of its own."""
        players = self.accounts[number * SEATS :][:SEATS]
        connections = [await self.connect() for _ in players]
        games = [await self._game(players, connections) for _ in range(count)]
        for game in games if self._streams else ():
            await self.open_streams(game)
        return games

    async def open_streams(self, game):
        game.streams = [await self.follow(player, game.id, game.version) for player in game.players]

    async def time_moves(self, count):
        """One move at a time, in new games."""
        times = []
        while len(times) < count:
            [game] = await self.table(0, 1)
            while not game.over and len(times) < count:
                times.append(await game.move())
            await self.finish([game])
        return times

    async def follow(self, player, game_id, after):
        request = player.get(f"games/{game_id}/stream/?after={after}")
        return await Stream().follow(self.port, request, after)

    async def finish(self, games):
        stored = self.database.execute(
            "SELECT game_id::text, count(*) FILTER (WHERE type IN ('play', 'draw', 'pass')),"
            " max(seq) FROM games_movelogentry WHERE game_id = ANY(%s::uuid[]) GROUP BY game_id",
            [[game.id for game in games]],
        )
        require(
            set(stored) == {(game.id, game.moves, game.version) for game in games},
            "The database does not hold exactly the moves that were counted.",
        )
        for game in games:
            await game.close()

    async def _game(self, players, connections):
        view = await connections[0].json(players[0].post("games/", rated=True), 201)
        for player, connection in zip(players[1:], connections[1:], strict=True):
            view = await connection.json(player.post(f"games/{view['id']}/join/"))
        sql = "SELECT secret FROM games_game WHERE id = %s"
        secret = bytes.fromhex(postgres.value(self.database, sql, [view["id"]]))
        return ScriptedGame(view, players, connections, list(_script(view, secret, players)))


def _script(view, secret, players):
    """Every request of a whole game. With the server's secret, the engine knows each deal."""
    shuffle, rng = FairShuffle(secret, view["fairness"]["entropy"]), random.Random(secret)
    game, _ = engine.start(Rules(), SEATS, frozenset(range(SEATS)), shuffle)
    version = view["version"]
    while not game.end_reason:
        seat = game.round.turn
        move = choose(engine.legal_moves(game, seat), rng)
        body = {name: value for name, value in move._asdict().items() if value}
        request = players[seat].post(f"games/{view['id']}/moves/", **body, version=version)
        game, events = engine.apply(game, seat, move, shuffle)
        version += len(events)
        yield Step(seat, request, version, game.round.turn)


class ScriptedGame:
    def __init__(self, view, players, connections, script):
        self.id, self.version, self._dealt_at = view["id"], view["version"], view["version"]
        self.players, self.connections, self.script = players, connections, script
        self.moves, self.streams = 0, []

    @property
    def over(self):
        return self.moves == len(self.script)

    async def move(self):
        """Seconds until the reply, and until the next player's stream has the move."""
        seat, request, self.version, next_seat = self.script[self.moves]
        began = perf_counter()
        await self.connections[seat].fetch(request, 201)
        replied = perf_counter() - began
        self.moves += 1
        if not self.streams:
            return replied, replied
        heard = self.streams[next_seat].heard
        await heard.reach(self.version)
        return replied, heard.at - began

    async def close(self):
        for stream in self.streams:
            await stream.heard.reach(self.version)
            require(
                stream.ids == list(range(self._dealt_at + 1, self.version + 1)),
                f"A stream of game {self.id} did not get every entry once and in order.",
            )
        for connection in (*self.connections, *self.streams):
            connection.close()
