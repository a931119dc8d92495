"""Starts the peer, seats players at it and plays their games."""

import asyncio
import os
import random
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from time import perf_counter

import httpx
import orjson
import psutil

from games.engine.cards import CARDS, parse_suit
from games.engine.legality import moves_for
from games.engine.rules import Rules
from tests.benchmarks import postgres
from tests.benchmarks.load import SEATS, choose, in_parallel
from tests.benchmarks.peer.socket_io import Socket
from tests.benchmarks.report import Failed, require
from tests.benchmarks.wire import Connection, Progress, post
from tests.support.server import eventually, free_port

FOLDER, GAME = Path(__file__).parent, "crazy-eights"
PACKAGES = orjson.loads((FOLDER / "package.json").read_bytes())["dependencies"]


def versions():
    node = subprocess.check_output(["node", "--version"], text=True).strip()
    return ", ".join([*(" ".join(package) for package in PACKAGES.items()), f"Node {node}"])


def install():
    require(shutil.which("node") and shutil.which("npm"), "The peer needs Node and npm.")
    if subprocess.run(["npm", "ls"], cwd=FOLDER, capture_output=True).returncode:
        flags = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund", "--silent"]
        done = subprocess.run(["npm", "install", *flags], cwd=FOLDER)
        require(not done.returncode, f"`npm install` failed in {FOLDER}.")


@contextmanager
def running_peer():
    install()
    port = free_port()
    with postgres.new_database() as url, tempfile.TemporaryFile() as log:
        env = os.environ | {"NODE_ENV": "production", "DATABASE_URL": url, "PORT": str(port)}
        process = psutil.Popen(["node", "server.js"], cwd=FOLDER, env=env, stdout=log)

        def answers():
            require(process.poll() is None, "The peer stopped as it started.")
            with suppress(httpx.TransportError):
                return httpx.get(f"http://127.0.0.1:{port}/games", verify=False).is_success

        try:
            eventually(answers, 90)
            with postgres.connect(url) as database:
                yield Peer(process, port, database)
        finally:
            process.kill()
            process.wait()


class Peer:
    name = "boardgame.io"

    def __init__(self, process, port, database):
        self.process, self._port, self._database = process, port, database

    async def prepare(self, tables, games_each):
        return await in_parallel([self._table(games_each) for _ in range(tables)])

    async def finish(self, games):
        """It answers before it saves, so the last moves may still be on their way."""
        counted = {game.id: game.moves for game in games}
        sql = """SELECT id, (state->>'_stateID')::int FROM "Games" WHERE id = ANY(%s)"""
        for _ in range(100):
            if dict(self._database.execute(sql, [list(counted)]).fetchall()) == counted:
                break
            await asyncio.sleep(0.1)
        else:
            raise Failed("The peer's database does not hold the moves that it announced.")
        for game in games:
            await game.close()

    async def _table(self, count):
        lobby = await Connection().open(self._port)
        games = [await self._game(lobby) for _ in range(count)]
        lobby.close()
        return games

    async def _game(self, lobby):
        made = await lobby.json(post(f"/games/{GAME}/create", {"numPlayers": SEATS}))
        game, credentials = PeerGame(made["matchID"]), []
        for seat in range(SEATS):
            player = {"playerID": str(seat), "playerName": f"player{seat}"}
            joined = await lobby.json(post(f"/games/{GAME}/{game.id}/join", player))
            credentials.append(joined["playerCredentials"])
        # Only now: a socket that connects rewrites the list of players, and can undo a join.
        for seat in range(SEATS):
            await game.sit(self._port, seat, credentials[seat])
        return game


class PeerGame:
    """Each seat has a socket, and chooses its moves from the state pushed to it."""

    def __init__(self, id_):
        self.id, self.moves, self.over = id_, 0, False
        self._sockets, self._credentials, self._states = [], [], {}
        self._heard = [Progress(-1) for _ in range(SEATS)]
        self._rng = random.Random(id_)

    async def sit(self, port, seat, credentials):
        socket = Socket(GAME, partial(self._receive, seat))
        await socket.open(port)
        self._sockets.append(socket)
        self._credentials.append(credentials)
        socket.emit("sync", self.id, str(seat), credentials, SEATS)
        await self._heard[seat].reach(0)
        self._turn = self._states[seat]["G"]["turn"]

    async def move(self):
        seat = self._turn
        event = "update", self._action(seat), self.moves, self.id, str(seat)
        began = perf_counter()
        self._sockets[seat].emit(*event)
        # It refuses a move in silence, which ends the benchmark at its time limit.
        await self._heard[seat].reach(self.moves + 1)
        self.moves += 1
        state = self._states[seat]
        self._turn, self.over = state["G"]["turn"], "gameover" in state["ctx"]
        await self._heard[self._turn].reach(self.moves)
        return self._heard[seat].at - began, self._heard[self._turn].at - began

    async def close(self):
        for socket, heard in zip(self._sockets, self._heard, strict=True):
            await heard.reach(self.moves)
            socket.close()

    def _action(self, seat):
        seen = self._states[seat]["G"]
        hand, top = [CARDS[card] for card in seen["hand"]], CARDS[seen["top"]]
        legal = moves_for(Rules(), hand, top, parse_suit(seen["suit"]), seen["stock"])
        action, card, suit = choose(legal, self._rng)
        payload = {
            "type": action,
            "args": [card, suit and suit.letter] if card else [],
            "playerID": str(seat),
            "credentials": self._credentials[seat],
        }
        return {"type": "MAKE_MOVE", "payload": payload}

    def _receive(self, seat, name, _, body, *__):
        if name in ("sync", "update"):
            self._states[seat] = state = body["state"] if name == "sync" else body
            self._heard[seat].advance(state["_stateID"])
