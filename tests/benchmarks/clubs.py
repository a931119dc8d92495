"""Whether a club's standings cost more as its games pile up, or hold up other players' moves."""

import asyncio
import tempfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from time import perf_counter

from tests.benchmarks import postgres
from tests.benchmarks.case import TABLES, moves_beside
from tests.benchmarks.cloning import settle
from tests.benchmarks.ours import Account
from tests.benchmarks.report import percentile, ratio, require, spread, table, under
from tests.benchmarks.wire import Connection
from tests.support.players import ok
from tests.support.server import Site

MEMBERS, SEATS, DAYS = 1000, 4, 730
_PEOPLE = f"""
from django.utils import timezone
from accounts.models import User
from games.clubs.models import Club, Member
users = User.objects.bulk_create(User(username=f"member{{n}}") for n in range({MEMBERS - 1}))
Member.objects.bulk_create(
    Member(club=club, user=user, joined_at=timezone.now())
    for club in Club.objects.all()
    for user in users
)
"""
# The rows that games of four leave behind. Each seats members a quarter of the club apart.
_RESULTS = f"""
    INSERT INTO clubs_result (club_id, user_id, game_id, finished_at, wins, points,
        total_games, total_wins, total_points)
    SELECT %(club)s::uuid, user_id, game_id, at, wins, points,
        count(*) OVER so_far, sum(wins) OVER so_far, sum(points) OVER so_far
    FROM (
        SELECT game, seat, md5(%(club)s::text || game)::uuid AS game_id,
            (seat = 0)::int AS wins, 840 - 280 * seat AS points,
            now() - interval '{DAYS} days' * (1 - game::float / %(games)s) AS at,
            (abs(hashint4(game)::bigint) + seat * {MEMBERS // SEATS}) %% {MEMBERS} AS place
        FROM generate_series(1, %(games)s::int) game, generate_series(0, {SEATS - 1}) seat
    ) seats JOIN (
        SELECT user_id, row_number() OVER (ORDER BY id) - 1 AS place
        FROM clubs_member WHERE club_id = %(club)s::uuid
    ) members USING (place)
    WINDOW so_far AS (PARTITION BY user_id ORDER BY game) ORDER BY game
"""


async def clubs(options):
    """the standings of a club of 1,000 members, and other players' moves meanwhile"""
    with (
        tempfile.TemporaryDirectory(prefix="eights-bench-") as folder,
        Site(folder, empty=True) as site,
    ):
        server = site.serve()
        owner = server.player()
        small, large = _fill(site, owner, [options.small, options.large])
        reader = Account(0, owner.name, owner.token)
        connection = await Connection().open(server.port)
        rows = []
        for name, query in _periods().items():
            sides = [[], []]
            for _ in range(options.samples + 1):
                for times, club in zip(sides, (small, large), strict=True):
                    times.append(await _read(connection, reader, club, query))
            sides = [times[1:] for times in sides]
            growth = ratio(sides[1], sides[0])
            rows.append([f"{name}, ms", *map(spread, sides), growth, under(growth, 2)])
        connection.close()
        moves = await _bystanders(server, reader, large, options)
    table(
        "A club's standings",
        f"{MEMBERS:,} members; games of {SEATS} over {DAYS} days; {options.samples} reads of each.",
        ["Period", f"{options.small:,} games", f"{options.large:,} games", "Ratio", "Target"],
        rows,
    )
    table(
        "Moves beside the standings",
        f"One member reads the larger club's with no pause; {options.runs} runs.",
        ["Measure", "Usual", "Beside them", "Ratio", "Target"],
        moves,
    )


def _fill(site, owner, sizes):
    ids = [ok(owner.post("clubs/", name=f"{games} games"), 201)["id"] for games in sizes]
    site.manage("shell", "--no-imports", "-c", _PEOPLE)
    with closing(postgres.connect(site.database_url)) as database:
        for club, games in zip(ids, sizes, strict=True):
            database.execute(_RESULTS, {"club": club, "games": games})
        settle(database)
    for club, games in zip(ids, sizes, strict=True):
        lines = owner.get(f"clubs/{club}/standings.csv").text.splitlines()[1:]
        seats = sum(int(line.split(",")[2]) for line in lines)
        require(seats == SEATS * games, f"The standings count {seats} seats in {games} games.")
    return ids


def _periods():
    today = datetime.now(UTC).date()
    return {
        "All time": "",
        "A year": f"since={today - timedelta(days=500)}&until={today - timedelta(days=135)}",
    }


async def _read(connection, reader, club, query):
    began = perf_counter()
    await connection.fetch(reader.get(f"clubs/{club}/standings/?{query}"), 200)
    return (perf_counter() - began) * 1000


async def _bystanders(server, reader, club, options):
    players = [server.player() for _ in range(2 * TABLES)]
    accounts = [Account(0, each.name, each.token) for each in players]
    pairs = list(zip(accounts[::2], accounts[1::2], strict=True))

    async def keep_reading():
        end = perf_counter() + options.seconds
        reading = await Connection().open(server.port)
        while perf_counter() < end:
            await _read(reading, reader, club, _periods()["A year"])
        reading.close()

    usual, beside = [], []
    for _ in range(options.runs + 1):
        usual.append(await moves_beside(server, pairs, asyncio.sleep(options.seconds)))
        beside.append(await moves_beside(server, pairs, keep_reading()))
    rows = []
    for percent in (50, 99):
        sides = [[percentile(run, percent) * 1000 for run in runs[1:]] for runs in (usual, beside)]
        times = ratio(sides[1], sides[0])
        rows.append([f"A move, p{percent}, ms", *map(spread, sides), times, under(times, 3)])
    return rows
