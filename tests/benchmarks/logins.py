"""Whether hashing passwords starves the games."""

import asyncio
from collections import Counter
from statistics import median
from time import perf_counter

from tests.benchmarks.load import SEATS, Load, in_parallel, turn_about
from tests.benchmarks.ours import API, running_ours
from tests.benchmarks.report import at_least, ratio, require, spread, table
from tests.benchmarks.wire import post
from tests.support.players import PASSWORD

_REFUSALS = 429, 503


async def logins(options):
    """moves a second while clients log in without pause"""
    with running_ours(options.tables * SEATS + options.clients) as ours:
        crowd = Crowd(ours, ours.accounts[-options.clients :])
        loads = [Load(ours, options), Load(ours, options, beside=crowd.log_in)]
        usual, crowded = await turn_about(loads, options.runs)
    rates = [[run.rate for run in runs] for runs in (usual, crowded)]
    share = ratio(rates[1], rates[0])
    succeeded, refused = crowd.succeeded[-options.runs :], crowd.refused[-options.runs :]
    table(
        "Moves during logins",
        f"{options.tables} games at once; {options.runs} runs of {options.seconds:g} s.",
        ["Measure", "Usual", f"{options.clients} clients logging in", "Ratio", "Target"],
        [
            ["Moves a second", *map(spread, rates), share, at_least(share, 0.5)],
            ["Reply, p99, ms", *(spread([run.p99 for run in runs]) for runs in (usual, crowded))],
            ["Logins a second", "", spread(succeeded), "", at_least(median(succeeded), 1)],
            ["Logins refused a second", "", spread(refused)],
        ],
    )


class Crowd:
    def __init__(self, ours, accounts):
        self._ours, self._accounts = ours, accounts
        self.succeeded, self.refused = [], []  # A second, in each run.

    async def log_in(self):
        """Until it is cancelled. Then it waits for the last replies, but does not count them."""
        statuses, stop, began = Counter(), asyncio.Event(), perf_counter()
        clients = [asyncio.create_task(self._client(one, statuses, stop)) for one in self._accounts]
        try:
            await stop.wait()
        finally:
            stop.set()
            took = perf_counter() - began
            self.succeeded.append(statuses[200] / took)
            self.refused.append(sum(statuses[status] for status in _REFUSALS) / took)
            await in_parallel(clients)

    async def _client(self, account, statuses, stop):
        request = post(f"{API}/auth/login/", {"username": account.name, "password": PASSWORD})
        connection = await self._ours.connect()
        while not stop.is_set():
            status, body = await connection.send(request)
            require(status in (200, *_REFUSALS), f"A login gave {status}: {body[:300]!r}")
            statuses[status] += 1
        connection.close()
