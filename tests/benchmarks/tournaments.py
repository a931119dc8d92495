"""The largest tournaments, and whether anyone else notices them."""

import asyncio
import json
import tempfile
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from time import perf_counter

import psutil

from tests.benchmarks.ours import API, Account
from tests.benchmarks.report import at_most, number, percentile, ratio, require, table, under
from tests.benchmarks.wire import Connection, get
from tests.support.server import Site

ENTRANTS, LISTED, POLL_SECONDS = 512, 50, 3
_HEADER = ["Measure", "Alone", "Beside it", "Ratio", "Target"]


class Page(Connection):
    """Remembers the ETag of its last reply."""

    etag = ""

    def on_header(self, name, value):
        if name.lower() == b"etag":
            self.etag = value.decode()


class Cups:
    """A site with 512 entrants, two other accounts, and some full tournaments that wait."""

    def __init__(self, site, waiting):
        self.site = site
        site.manage("migrate")
        accounts, self.waiting = self.call("accounts", waiting)
        *self.entrants, self.one, self.other = (Account(*each) for each in accounts)

    def call(self, name, *arguments):
        """Runs a function of `cups`, and gives what it says."""
        code = f"from tests.benchmarks import cups; cups.{name}(*{arguments!r})"
        root = str(Path(__file__).parents[2])
        said = self.site.manage("shell", "-c", code, PYTHONPATH=root).stdout
        return json.loads(said.splitlines()[-1])

    async def serve(self):
        self.server = self.site.serve()
        self.connection = await self.connect()

    async def connect(self):
        return await Page().open(self.server.port)

    async def table_of(self, host):
        """The address of a game that waits, for a bystander to use."""
        made = await self.connection.json(host.post("games/"), 201)
        return f"games/{made['id']}/"


@contextmanager
def _site(postgres=None):
    with (
        tempfile.TemporaryDirectory(prefix="eights-bench-") as folder,
        Site(folder, postgres, empty=True) as site,
    ):
        yield site


async def tournaments(options):
    """pages, lists and mails of 512 entrants by 20 stages, and tournaments that nobody plays"""
    with _site() as site:
        cups = Cups(site, waiting=0)
        running = cups.call("at_the_last_stage")
        large = cups.call("finished_copies", running, cups.one.id, LISTED, ENTRANTS)
        cups.call("finished_copies", running, cups.other.id, LISTED, 2)
        cups.call("analyse")
        await cups.serve()
        rows = [*await _lists(cups, options), *await _pages(cups, running, options)]
        rows.append(await _left_alone(cups))
        times, seconds = cups.call("word_the_mails", large)
    mails = f"Standings worked out for {ENTRANTS} mails, which take {number(seconds)} s of CPU"
    table(
        "The largest tournaments",
        f"{ENTRANTS} entrants at stage 20. Times are medians, in ms; {options.runs} runs.",
        _HEADER,
        [*rows, [mails, "", times, "", at_most(times, 1)]],
    )


async def stage(options):
    """opening a stage of 512 entrants, on Postgres and on SQLite"""
    rows = []
    for name, postgres in (("Postgres", None), ("SQLite", "")):
        with _site(postgres) as site:
            cups = Cups(site, waiting=options.runs + 1)
            await cups.serve()
            rows += await _openings(cups, name)
    table(
        "Opening a stage",
        f"{ENTRANTS} entrants at tables of four; {options.runs} runs. An entrant reads another "
        "game and chats in it by turns, which locks their account. Times are in ms.",
        _HEADER,
        rows,
    )


async def _timed(connection, request):
    began = perf_counter()
    status, body = await connection.send(request)
    require(status in (200, 201), f"A request gave {status}: {body[:300]!r}")
    return (perf_counter() - began) * 1000


async def _bystander(connection, requests, until):
    """Times of the requests that `requests()` gives, sent again and again until a task is done."""
    times, task = [], asyncio.ensure_future(until)
    while not task.done():
        for request in requests():
            times.append(await _timed(connection, request))
            await asyncio.sleep(0.005)
    await task
    return times


def _compared(measure, alone, beside, most):
    return [measure, alone, beside, beside / alone, under(beside / alone, most)]


async def _openings(cups, database):
    entrant, connection = cups.entrants[1], await cups.connect()
    game = await cups.table_of(entrant)

    def requests():
        return entrant.get(game), entrant.post(f"{game}chat/", text="Hello")

    alone, beside, took = [], [], []

    async def start(cup):
        request = cups.entrants[0].post(f"tournaments/{cup}/start/")
        took.append(await _timed(cups.connection, request))

    for cup in cups.waiting:
        alone.append(await _bystander(connection, requests, asyncio.sleep(2)))
        beside.append(await _bystander(connection, requests, start(cup)))
        await asyncio.sleep(2)  # Autoplay makes the first moves.
    usual, during = (
        percentile([t for run in runs[1:] for t in run], 99) for runs in (alone, beside)
    )
    return [
        _compared(f"{database}: the entrant's requests, p99", usual, during, 10),
        [f"{database}: the whole start, median", "", median(took[1:])],
    ]


async def _pages(cups, cup, options):
    game, path = await cups.table_of(cups.one), f"{API}/tournaments/{cup}/"
    pages = [await cups.connect() for _ in cups.entrants]
    playing = iter(cups.entrants)

    async def poll(at, count, conditional):
        page, headers = pages[at], {"Authorization": f"Bearer {cups.entrants[at].token}"}
        began = perf_counter() + POLL_SECONDS * at / count
        for turn in range(max(1, round(options.seconds / POLL_SECONDS))):
            await asyncio.sleep(began + turn * POLL_SECONDS - perf_counter())
            cached = {"If-None-Match": page.etag} if conditional else {}
            status, _ = await page.send(get(path, headers | cached))
            require(status in (200, 304), f"A page got {status}.")
            if conditional and status == 200:  # As the web client does.
                await page.fetch(get(f"{path}posts/?limit=3", headers))

    async def change_the_standings():
        """Halfway through a run, so that every page has to fetch them again."""
        await asyncio.sleep(options.seconds / 2)
        body = {"username": next(playing).name, "points": 1, "reason": "Benchmark"}
        request = cups.entrants[0].post(f"tournaments/{cup}/adjustments/", **body)
        await (await cups.connect()).fetch(request, 201)

    async def read_beside(until):
        return median(await _bystander(cups.connection, lambda: [cups.one.get(game)], until))

    rows = []
    for what, count, conditional in (("follow it", ENTRANTS, True), ("fetch it whole", 256, False)):
        alone, beside = [], []
        for _ in range(options.runs):
            alone.append(await read_beside(asyncio.sleep(options.seconds / 3)))
            polls = [poll(at, count, conditional) for at in range(count)]
            beside.append(await read_beside(asyncio.gather(*polls, change_the_standings())))
        measure = f"A bystander's read, while {count} pages {what} every {POLL_SECONDS} s"
        rows.append(_compared(measure, median(alone), median(beside), 2))
    return rows


async def _lists(cups, options):
    listed = f"tournaments/?mine=true&limit={LISTED}"
    small, large = [], []
    for _ in range(options.samples):
        for account, times in ((cups.other, small), (cups.one, large)):
            times.append(await _timed(cups.connection, account.get(f"{listed}&standings=false")))
    before = _memory(cups)
    whole = asyncio.ensure_future(_timed(cups.connection, cups.one.get(listed)))
    most = before
    while not whole.done():
        await asyncio.sleep(0.02)
        most = max(most, _memory(cups))
    cost = ratio(large, small)
    short = f"The short list of {LISTED}: of 2 entrants each, and of {ENTRANTS}"
    return [
        [short, median(small), median(large), cost, at_most(cost, 1.3)],
        ["The list with all their standings", "", whole.result()],
        ["The server's growth meanwhile, MB", "", most - before, "", under(most - before, 50)],
    ]


def _memory(cups):
    processes = psutil.Process(cups.server.process.pid).children(recursive=True)
    return sum(each.memory_info().rss for each in processes) / 2**20


async def _left_alone(cups):
    connection, terms = cups.connection, {"time_limit_seconds": 2}
    made = await connection.json(
        cups.one.post("tournaments/", name="Cup", stages=20, game=terms), 201
    )
    cup = f"tournaments/{made['id']}/"
    for account in (cups.one, cups.other):
        await connection.fetch(account.post(f"{cup}join/"))
    await connection.fetch(cups.one.post(f"{cup}start/"))
    async with asyncio.timeout(120):
        while (now := await connection.json(cups.one.get(cup)))["status"] == "active":
            await asyncio.sleep(0.2)
    measure = "Stages dealt, of 20 with a limit of 2 s, if nobody moves"
    return [measure, "", now["stage"], "", at_most(now["stage"], 1)]
