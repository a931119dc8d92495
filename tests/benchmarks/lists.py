"""The server's processor time for the lobby and the inbox, against release 1.1's."""

from contextlib import ExitStack
from functools import partial

from tests.benchmarks.load import turn_about, used_by
from tests.benchmarks.ours import running_ours
from tests.benchmarks.report import at_most, ratio, require, spread, table
from tests.benchmarks.revision import RELEASE, exported

_LISTS = {
    "The lobby, 20 tables": ("games/?status=waiting&limit=20", 20),
    "The inbox, 5 games": ("me/games/?your_turn=true", 5),
}
_REQUESTS_A_SAMPLE = 10  # The system counts processor time in hundredths of a second.


async def lists(options):
    """processor time of the lobby and the inbox, against release 1.1"""
    count = options.samples * _REQUESTS_A_SAMPLE
    with ExitStack() as stack:
        envs = {}, stack.enter_context(exported(RELEASE))
        # With no limits there is no cap on invitations, which is part of the inbox's cost.
        serve = partial(running_ours, 31, EIGHTS_RATE_LIMITS="on")
        sides = [stack.enter_context(serve(**env)) for env in envs]
        for side in sides:
            await _fill(side)
        rows = []
        for name, wanted in _LISTS.items():
            measures = [partial(_cost, side, *wanted, count) for side in sides]
            costs = await turn_about(measures, options.runs)
            rows.append([name, *map(spread, costs), ratio(*costs), at_most(ratio(*costs), 0.5)])
    table(
        "The lobby and the inbox",
        f"{options.runs} runs of {count} requests, one at a time.",
        ["Server CPU a request, ms", "Crazy Eights", "1.1.0", "Ratio", "Target"],
        rows,
    )


async def _fill(ours):
    """Thirty open tables, and five games that wait on the first account."""
    reader, *hosts = ours.accounts
    connection = await ours.connect()
    for host in hosts:
        await connection.json(host.post("games/"), 201)
    for host in hosts[:5]:
        game = await connection.json(host.post("games/", players=2), 201)
        path = f"games/{game['id']}/"
        game = await connection.json(reader.post(f"{path}join/"))
        while game["round"]["turn"] == 0:
            move = (await connection.json(host.get(path)))["you"]["legal_moves"][0]
            await connection.json(host.post(f"{path}moves/", **move), 201)
            game = await connection.json(reader.get(path))
    connection.close()


async def _cost(ours, path, length, count):
    request = ours.accounts[0].get(path)
    connection = await ours.connect()
    found = (await connection.json(request))["results"]
    require(len(found) == length, f"{path} lists {len(found)} games, and not {length}.")
    before = used_by(ours.process)
    for _ in range(count):
        await connection.fetch(request, 200)
    connection.close()
    return 1000 * (used_by(ours.process) - before) / count
