"""Whether requests take longer as games pile up."""

from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import partial
from statistics import median
from time import perf_counter
from urllib.parse import parse_qs, urlsplit

import httpx

from tests.benchmarks import archive, cloning, postgres
from tests.benchmarks.load import SEATS, turn_about
from tests.benchmarks.ours import FOUNDER, running_ours
from tests.benchmarks.report import at_most, note, ratio, require, spread, table
from tests.benchmarks.wire import get
from tests.support.players import PASSWORD

_VETERAN_GAMES, _FEWEST_GAMES = 5000, 500
_ADMIN_LIST = "/admin/games/game/"


async def scale(options):
    """the time of a move and of each list, with few and with many games stored"""
    sizes = options.small, options.large
    require(min(sizes) >= _FEWEST_GAMES, f"--small and --large must be {_FEWEST_GAMES} or more.")
    require(options.accounts > options.tables * SEATS, "--accounts must be over 4 times --tables.")
    veteran_games = min(_VETERAN_GAMES, min(sizes) // 2)
    with ExitStack() as stack:
        servers = [stack.enter_context(running_ours(options.accounts)) for _ in sizes]
        admin_lists = [await _admin_list(ours) for ours in servers]
        for ours, size in zip(servers, sizes, strict=True):
            note(f"Storing {size:,} games.")
            await archive.fill(ours, options.tables, size, ours.accounts[-1], veteran_games)
        stored = [_stored(ours.database) for ours in servers]
        measures = [
            await _measures(ours, admin_list, veteran_games, options.samples)
            for ours, admin_list in zip(servers, admin_lists, strict=True)
        ]
        rows = [await _row(name, measures, options.runs) for name in measures[0]]
    table(
        "Many stored games",
        f"{options.accounts:,} accounts, one with {veteran_games:,} games; "
        f"{options.runs} runs of {options.samples} requests.",
        ["Measure", *(f"{size:,} games" for size in sizes), "Ratio", "Target"],
        rows + [[name, *(each[name] for each in stored)] for name in stored[0]],
    )


async def _row(name, measures, runs):
    note(f"Timing: {name}.")
    small, large = await turn_about([each[name] for each in measures], runs)
    times = ratio(large, small)
    return [f"{name}, ms", spread(small), spread(large), times, at_most(times, 1.3)]


async def _measures(ours, admin_list, veteran_games, samples):
    veteran, connection = ours.accounts[-1], await ours.connect()
    deep = await _deep_cursor(connection, veteran, veteran_games)
    tournament = await archive.start_tournaments(ours, veteran)
    lists = {
        "Inbox": "me/games/?your_turn=true",
        "History, first page": "me/games/",
        "History, deep page": f"me/games/?cursor={deep}",
        "History, by finish": "me/games/?order=finished&seated=true",
        "Rating changes": f"users/{veteran.name}/ratings/",
        "Lobby": "games/?status=waiting",
        "Lobby, filtered": "games/?status=waiting&players=4&rated=false",
        "Games to watch": "games/?status=active",
        "Leaderboard": "leaderboard/",
        "Leaderboard, established": "leaderboard/?established=true",
        "Tournaments": "tournaments/",
        "A tournament's games": f"tournaments/{tournament}/games/",
    }
    requests = {name: veteran.get(path) for name, path in lists.items()}
    for name, request in requests.items():
        require((await connection.json(request))["results"], f"{name}: the list is empty.")
    requests |= await _other_reads(connection, veteran)
    connection.close()
    requests["Admin's game list"] = admin_list
    return {"Move": partial(_time_moves, ours, samples)} | {
        name: partial(_time_reads, ours, request, samples) for name, request in requests.items()
    }


async def _other_reads(connection, veteran):
    """Those whose replies are not pages."""
    [game] = (await connection.json(veteran.get("me/games/?status=finished&limit=1")))["results"]
    rival = next(seat["username"] for seat in game["seats"] if seat["username"] != veteran.name)
    month_ago = datetime.now(UTC).date() - timedelta(days=30)
    return {
        "Head to head": veteran.get(f"users/{veteran.name}/versus/{rival}/"),
        "A month as CSV": veteran.get(f"me/games.csv?finished_since={month_ago}"),
    }


async def _deep_cursor(connection, veteran, games):
    """Of the last whole page."""
    path = "me/games/"
    for _ in range(games // archive.PAGE - 1):
        page = await connection.json(veteran.get(path))
        [cursor] = parse_qs(urlsplit(page["next"]).query)["cursor"]
        path = f"me/games/?cursor={cursor}"
    return cursor


async def _admin_list(ours):
    """A superuser's request for the list. It is tried now, before the long wait for the games."""
    promote = "UPDATE accounts_user SET is_staff = true, is_superuser = true WHERE username = %s"
    ours.database.execute(promote, [FOUNDER])
    with httpx.Client(base_url=ours.server.url, verify=False, timeout=60) as browser:
        csrf = browser.get("/admin/login/").cookies["csrftoken"]
        form = {"username": FOUNDER, "password": PASSWORD, "csrfmiddlewaretoken": csrf}
        browser.post("/admin/login/", data=form)
        cookies = "; ".join(f"{name}={value}" for name, value in browser.cookies.items())
    request = get(_ADMIN_LIST, {"Cookie": cookies})
    await _time_reads(ours, request, 1)
    return request


async def _time_reads(ours, request, samples):
    connection, times = await ours.connect(), []
    for _ in range(samples):
        began = perf_counter()
        await connection.fetch(request)
        times.append(perf_counter() - began)
    connection.close()
    return 1000 * median(times)


async def _time_moves(ours, samples):
    return 1000 * median([replied for replied, _ in await ours.time_moves(samples)])


def _stored(database):
    games = postgres.value(database, "SELECT count(*) FROM games_game")
    sql = "SELECT sum(pg_total_relation_size(t))::bigint FROM unnest(%s::regclass[]) t"
    return {
        "Log entries": postgres.value(database, "SELECT count(*) FROM games_movelogentry"),
        "Bytes a game, with indexes": postgres.value(database, sql, [list(cloning.TABLES)])
        // games,
    }
