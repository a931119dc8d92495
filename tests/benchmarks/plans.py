"""Moves a second that the worker makes for plans, against moves over HTTP on the same server."""

import asyncio
from functools import partial
from time import perf_counter

import orjson

from tests.benchmarks.load import SEATS, Load, in_parallel, turn_about
from tests.benchmarks.ours import running_ours
from tests.benchmarks.report import at_least, note, ratio, require, spread, table

GAMES_EACH = 6
_FIRST_TO_PLAY = 1
_UNDER_WAY = """
    SELECT count(*) FROM games_game
    WHERE id = ANY(%s::uuid[]) AND status = 'active' AND waiting_on_id IS NULL
"""
# What the request of the player on turn would store, for all games at once.
_SET_PLANS = f"""
    WITH seats AS (
        UPDATE games_seat s SET plan = given.plan::jsonb
        FROM unnest(%s::uuid[], %s::text[]) AS given (id, plan)
        WHERE s.game_id = given.id AND s.number = {_FIRST_TO_PLAY} RETURNING s.game_id
    ), games AS (
        UPDATE games_game SET stamp = stamp + 1, waiting_on_id = NULL, due_at = now()
        WHERE id IN (SELECT game_id FROM seats)
    ) SELECT pg_notify('eights_due', '')
"""
_MADE = """
    SELECT count(*), count(*) FILTER (WHERE fields ? 'planned'), count(DISTINCT (game_id, at))
    FROM games_movelogentry WHERE game_id = ANY(%s::uuid[]) AND fields ? 'by'
"""


async def plans(options):
    """moves a second that plans make, against moves over HTTP"""
    with running_ours(options.tables * SEATS) as ours:
        measures = [partial(_by_plans, ours, options.tables, each) for each in (_store, _send)]
        planned, sent, by_hand = await turn_about([*measures, Load(ours, options)], options.runs)
    rates, a_commit = zip(*planned, strict=True)
    with_request = [rate for rate, _ in sent]
    usual = [run.rate for run in by_hand]
    times = ratio(rates, usual)
    table(
        "Moves that plans make",
        f"{options.tables * GAMES_EACH} games of four in a run, each from its deal until it waits "
        f"for a person; {options.runs} runs.",
        ["Measure", "By plans", "Over HTTP", "Ratio", "Target"],
        [
            ["Moves a second", spread(rates), spread(usual), times, at_least(times, 2)],
            ["With the request", spread(with_request), spread(usual), ratio(with_request, usual)],
            ["Moves a commit", spread(a_commit), 1],
        ],
    )


async def _by_plans(ours, count, start):
    """Everyone accepts the offer. The time runs from `start`, which does so for those on turn."""
    tables = await ours.prepare(count, GAMES_EACH)
    others = [seat for seat in range(SEATS) if seat != _FIRST_TO_PLAY]
    await in_parallel([_accept(games, seat) for games in tables for seat in others])
    offers = await in_parallel([_offers(games, _FIRST_TO_PLAY) for games in tables])
    ids = [game.id for games in tables for game in games]

    began = perf_counter()
    await start(ours, tables, offers)
    await in_parallel([_until_all_wait(ours.database, ids)])
    took = perf_counter() - began

    [(moves, planned, commits)] = ours.database.execute(_MADE, [ids])
    require(moves == planned > 0, "The log does not hold planned moves alone.")
    await in_parallel([games[0].close() for games in tables])
    note(f"Plans: {moves / took:.0f} moves a second")
    return moves / took, moves / commits


async def _store(ours, tables, offers):
    ids = [game.id for games in tables for game in games]
    bodies = [orjson.dumps(offer).decode() for each in offers for offer in each]
    ours.database.execute(_SET_PLANS, [ids, bodies])


async def _send(ours, tables, offers):
    await in_parallel([_put(*pair, _FIRST_TO_PLAY) for pair in zip(tables, offers, strict=True)])


async def _offers(games, seat):
    return [
        await game.connections[seat].json(game.players[seat].get(f"games/{game.id}/plan/offer/"))
        for game in games
    ]


async def _put(games, offers, seat):
    for game, offer in zip(games, offers, strict=True):
        await game.connections[seat].json(game.players[seat].put(f"games/{game.id}/plan/", **offer))


async def _accept(games, seat):
    await _put(games, await _offers(games, seat), seat)


async def _until_all_wait(database, ids):
    while database.execute(_UNDER_WAY, [ids]).fetchone()[0]:
        await asyncio.sleep(0.01)
