"""A server with a year of play behind it."""

import random
from datetime import timedelta

from tests.benchmarks import cloning, postgres
from tests.benchmarks.cloning import Clone
from tests.benchmarks.load import SEATS, in_parallel

ACTIVE_SHARE, WAITING_SHARE = 0.02, 0.01
INBOX, PAGE = 20, 50
TOURNAMENTS, ENTRANTS = 5, 16
_YEAR, _DAY = timedelta(days=365), timedelta(days=1)


async def half_played(ours):
    """A game to clone, and the seat on turn in it."""
    [game] = await ours.table(0, 1)
    for _ in range(min(20, len(game.script) - 1)):
        await game.move()
    await ours.finish([game])
    return game.id, game.script[game.moves].seat


async def fill(ours, tables, games, veteran, veteran_games):
    """`veteran` gets exactly `veteran_games` of the `games`, and is on turn in INBOX of them."""
    finished = await _played_out(ours, tables)
    active, turn = await half_played(ours)
    connection = await ours.connect()
    waiting = (await connection.json(ours.accounts[0].post("games/"), 201))["id"]
    connection.close()

    rng = random.Random(8)
    others = [account.id for account in ours.accounts if account != veteran]

    def copy(original, oldest, veteran_seat=None):
        user_ids = rng.sample(others, SEATS)
        if veteran_seat is not None:
            user_ids[veteran_seat] = veteran.id
        return Clone(original, user_ids, oldest * rng.random())

    clones = [copy(active, _DAY, turn) for _ in range(INBOX)]
    clones += [copy(rng.choice(finished), _YEAR, n % SEATS) for n in range(veteran_games - INBOX)]
    clones += [copy(active, _DAY) for _ in range(round(games * ACTIVE_SHARE))]
    clones += [copy(waiting, _DAY) for _ in range(max(PAGE, round(games * WAITING_SHARE)))]
    missing = games - len(clones) - postgres.value(ours.database, "SELECT count(*) FROM games_game")
    clones += [copy(rng.choice(finished), _YEAR) for _ in range(missing)]
    with ours.stopped():
        cloning.clone(ours.server.site.database_url, clones)
        _rate_everyone(ours.database)
        cloning.settle(ours.database)


async def start_tournaments(ours, organiser):
    """Gives the id of the last. None of their games is the organiser's."""
    connection = await ours.connect()
    entrants = [account for account in ours.accounts if account != organiser][-ENTRANTS:]
    for _ in range(TOURNAMENTS):
        made = await connection.json(organiser.post("tournaments/", name="Benchmark"), 201)
        for entrant in entrants:
            await connection.json(entrant.post(f"tournaments/{made['id']}/join/"))
        await connection.json(organiser.post(f"tournaments/{made['id']}/start/"))
    connection.close()
    return made["id"]


async def _played_out(ours, count):
    async def play(games):
        for game in games:
            while not game.over:
                await game.move()

    tables = await ours.prepare(count, 2)
    await in_parallel(map(play, tables))
    games = [game for games in tables for game in games]
    await ours.finish(games)
    return [game.id for game in games]


def _rate_everyone(database):
    postgres.copy_rows(
        database,
        "games_standing",
        "FROM (SELECT * FROM games_standing LIMIT 1) t, accounts_user u ON CONFLICT DO NOTHING",
        user_id="u.id",
        rating="600 + u.id * 7919 % 1200",
        established="u.id % 3 > 0",
        early_games="0",
    )
