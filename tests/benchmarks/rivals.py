"""Whether the end of a rated game slows as two players go on playing only each other."""

from functools import partial
from time import perf_counter

from tests.benchmarks import postgres
from tests.benchmarks.cloning import settle
from tests.benchmarks.load import turn_about
from tests.benchmarks.ours import running_ours
from tests.benchmarks.report import at_most, ratio, spread, table

_GAMES = 50_000


async def rivals(options):
    """the end of a rated game after 50,000 with one opponent"""
    with running_ours(4) as ours:
        pairs = ours.accounts[:2], ours.accounts[2:]
        measures = [partial(_last_move, ours, pair) for pair in pairs]
        await turn_about(measures, 4)
        _repeat_a_game(ours.database, pairs[1])
        few, many = await turn_about(measures, options.samples)
    share = ratio(many, few)
    table(
        "The end of a rated game",
        f"Two pairs of players take turns to play a round; {options.samples} games each.",
        ["Measure", "After 5 games", f"After {_GAMES:,}", "Ratio", "Target"],
        [["The last move, ms", spread(few), spread(many), share, at_most(share, 1.3)]],
    )


def _repeat_a_game(database, pair):
    """Copies a finished game's row and seats, which are all that a rating is checked against."""
    game = postgres.value(database, "SELECT id FROM games_game WHERE host_id = %s", [pair[0].id])
    for name, column in ("games_game", "id"), ("games_seat", "game_id"):
        source = f"FROM {name} t, generate_series(1, {_GAMES}) n WHERE t.{column} = '{game}'"
        postgres.copy_rows(database, name, source, **{column: "md5(n::text)::uuid"})
    database.execute(
        "UPDATE games_standing SET games = games + %(n)s, rated_games = rated_games + %(n)s"
        " WHERE user_id = ANY(%(ids)s)",
        {"n": _GAMES, "ids": [player.id for player in pair]},
    )
    settle(database)


async def _last_move(ours, pair):
    connection = await ours.connect()
    game = await connection.json(pair[0].post("games/", players=2, rated=True, max_rounds=1), 201)
    path = f"games/{game['id']}/"
    game = await connection.json(pair[1].post(f"{path}join/"))
    while game["round"]:
        player = pair[game["round"]["turn"]]
        move = (await connection.json(player.get(path)))["you"]["legal_moves"][0]
        began = perf_counter()
        game = (await connection.json(player.post(f"{path}moves/", **move), 201))["game"]
        took = perf_counter() - began
    connection.close()
    return 1000 * took
