"""What a list of 32,000 bad items costs, beyond reading the body."""

from functools import partial
from time import perf_counter

import orjson

from tests.benchmarks.load import turn_about
from tests.benchmarks.ours import API, running_ours
from tests.benchmarks.report import at_most, ratio, require, spread, table

_ITEMS = [0] * 32_000
_CASES = {
    "`events`": ("me/webhooks/", "events", _ITEMS),
    "`scopes`": ("me/tokens/", "scopes", _ITEMS),
    "`bots`": ("games/", "bots", _ITEMS),
    "`decks[0]`": ("games/", "decks", [_ITEMS]),
}


async def refusals(options):
    """32,000 bad items in a list, against as many in a field that is never read"""
    rows = []
    with running_ours(1) as ours:
        connection = await ours.connect()
        for name, (path, field, value) in _CASES.items():
            refuse = partial(_refuse, connection, ours.accounts[0], path)
            measures = [partial(refuse, key, value) for key in (field, "unknown")]
            times = await turn_about(measures, options.samples)
            rows.append([name, *map(spread, times), ratio(*times), at_most(ratio(*times), 1.3)])
        connection.close()
    header = ["Refusal, ms", "In the list", "In an unknown field", "Ratio", "Target"]
    table("Bad items in lists", f"{options.samples} requests each.", header, rows)


async def _refuse(connection, account, path, field, value):
    body = orjson.dumps({field: value})
    head = (
        f"POST {API}/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        f"Authorization: Bearer {account.token}\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    began = perf_counter()
    status, reply = await connection.send(head.encode() + body)
    took = perf_counter() - began
    require(status == 400 and field in orjson.loads(reply)["errors"], f"{path}: {reply[:300]!r}")
    require(len(reply) < 8000, f"The refusal of `{field}` has {len(reply)} bytes.")
    return 1000 * took
