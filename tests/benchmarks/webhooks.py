"""How soon a webhook arrives, and what webhooks cost the players who have none."""

import asyncio
import json
import os
import re
from contextlib import asynccontextmanager
from pathlib import Path
from time import perf_counter
from unittest import mock

from tests.benchmarks.load import SEATS, Load, in_parallel, turn_about
from tests.benchmarks.ours import running_ours
from tests.benchmarks.report import at_least, at_most, percentile, ratio, require, spread, table

HUNG = 100
_QUEUE_TESTS = """
    INSERT INTO accounts_delivery
        (receiver_id, message_id, kind, context, created_at, due_at, state, attempts, outcome)
    SELECT id, gen_random_uuid(), 'test', '{}', now(), now(), 'pending', 0, ''
    FROM accounts_receiver WHERE url = %s
"""


async def webhooks(options):
    """how soon a webhook arrives, and moves a second beside hung receivers"""
    playing = options.tables * SEATS
    with (
        mock.patch.dict(os.environ, EIGHTS_WEBHOOK_NETWORKS="127.0.0.1"),
        running_ours(playing + HUNG) as ours,
    ):
        async with open_receiver() as hung:
            await register(ours, ours.accounts[playing:], hung.url)
            loads = [Load(ours, options), Load(ours, options, beside=lambda: _hang(ours, hung))]
            usual, beside = await turn_about(loads, options.runs)
        async with open_receiver() as idle:
            await register(ours, ours.accounts[:SEATS], idle.url)
            waits = await time_arrivals(ours, idle, options.samples * options.runs)
        without, plain, hooked = _statements(ours.server.site)
    rates = [[run.rate for run in runs] for runs in (usual, beside)]
    share, median = ratio(rates[1], rates[0]), percentile(waits, 50)
    table(
        "Webhooks",
        f"{len(waits)} turns, timed from sending the move before. {options.tables} games at once, "
        f"between accounts with no webhook; {options.runs} runs of {options.seconds:g} s.",
        ["Measure", "Result", "Target"],
        [
            ["An idle receiver hears of a turn, p50, ms", median, at_most(median, 200)],
            ["The same, p99, ms", percentile(waits, 99)],
            ["Moves a second", spread(rates[0])],
            [f"Moves a second beside {HUNG} hung receivers", spread(rates[1])],
            ["Ratio", share, at_least(share, 0.9)],
            ["Statements that notices add to a move", plain - without, at_most(plain - without, 0)],
            ["The same, if the next player has a webhook", hooked - without],
        ],
    )


class Receiver:
    """Puts each body in `heard` with its time, and answers once `answering` is set."""

    def __init__(self):
        self.url, self.heard, self.answering = "", asyncio.Queue(), asyncio.Event()
        self.answering.set()

    async def serve(self, reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        body = await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))
        self.heard.put_nowait((perf_counter(), json.loads(body)))
        await self.answering.wait()
        writer.write(b"HTTP/1.1 204 No Content\r\n\r\n")
        writer.close()


@asynccontextmanager
async def open_receiver():
    receiver = Receiver()
    async with await asyncio.start_server(receiver.serve, "127.0.0.1", 0) as server:
        receiver.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/"
        yield receiver


async def register(ours, accounts, url):
    connection = await ours.connect()
    for account in accounts:
        await connection.json(account.post("me/webhooks/", url=url, events=["your_turn"]), 201)
    connection.close()


async def _hang(ours, receiver):
    """Has the worker call every hung receiver, and holds those calls until it is cancelled."""
    receiver.heard = asyncio.Queue()
    receiver.answering.clear()
    ours.database.execute(_QUEUE_TESTS, [receiver.url])
    try:
        await receiver.answering.wait()
    finally:
        called = receiver.heard.qsize()
        receiver.answering.set()
        require(called == HUNG, f"{called} of {HUNG} receivers were called during the run.")


async def time_arrivals(ours, receiver, count):
    """Milliseconds from sending a move that passes the turn on, to the next player's webhook."""

    async def arrival(game):
        while True:
            at, body = await receiver.heard.get()
            if (body["data"]["game"], body["data"]["version"]) == (game.id, game.version):
                return at

    waits = []
    while len(waits) < count:
        [game] = await ours.table(0, 1)
        while game.moves < len(game.script) - 1 and len(waits) < count:
            step, began = game.script[game.moves], perf_counter()
            await game.move()
            if step.next_seat != step.seat:
                [at] = await in_parallel([arrival(game)])
                waits.append(1000 * (at - began))
                # Long enough for the worker to have gone back to sleep.
                await asyncio.sleep(0.12)
        await ours.finish([game])
    return waits


def _statements(site):
    code = f"from {__name__} import count_statements; count_statements()"
    done = site.manage("shell", "-v0", "-c", code, PYTHONPATH=str(Path(__file__).parents[2]))
    return json.loads(done.stdout)


def count_statements():
    """Prints a move's statements with notices cut out, with them, and with a webhook."""
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from accounts.auth import tokens
    from accounts.models import User
    from tests.support.decks import QUICK
    from tests.support.players import Player, local_client, seat_all

    def count(*names):
        secrets = {name: tokens.issue(User.objects.named(name))[1] for name in names}
        host, guest = (Player(local_client(token), name, token) for name, token in secrets.items())
        game = seat_all([host, guest], decks=[QUICK])
        guest.move(game, "play", "QS")
        with CaptureQueriesContext(connection) as captured:
            guest.move(game, "play", "QH")
        return len(captured)

    for name in ("plain1", "plain2"):
        User.objects.create(username=name)
    with mock.patch("games.play.hooks.before_commit", []):
        without = count("plain1", "plain2")
    hooked = User.objects.filter(receivers__isnull=False).order_by("id")[0].username
    print(json.dumps([without, count("plain1", "plain2"), count("plain1", hooked)]))
