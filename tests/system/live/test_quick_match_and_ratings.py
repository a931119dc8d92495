"""Quick match and ratings under real races, on one Postgres."""

from collections import Counter
from functools import partial

from tests.ratings.steps import profile, ratings
from tests.support.players import ok
from tests.support.postgres import deadlocks, postgres_run
from tests.system.faults.crowd import together

pytestmark = postgres_run


def test_twelve_who_ask_for_a_table_of_three_at_once_fill_exactly_four(new_site):
    site = new_site()
    servers = [site.serve("--workers", "1") for _ in range(2)]
    players = [servers[number % 2].player() for number in range(12)]
    tables = []
    for _ in range(3):
        replies = together(
            *[partial(p.post, "games/match/", players=3, rated=True) for p in players]
        )
        assert Counter(reply.status_code for reply in replies) == {201: 4, 200: 8}
        assert list(Counter(reply.json()["id"] for reply in replies).values()) == [3] * 4
        tables += [(player, reply.json()) for player, reply in zip(players, replies, strict=True)]
    assert [game["status"] for game in ok(players[0].get("games/"))["results"]] == ["active"] * 12

    # Every game ends at once, and each player's three games contend for one standing.
    resigned = together(*[partial(player.act, game, "resign") for player, game in tables])
    assert sum(reply.status_code == 200 for reply in resigned) == 24
    for player in players:
        changes = [row["change"] for row in ratings(player)]
        assert (len(changes), 1000 + sum(changes)) == (3, profile(player)["rating"])
    site.manage("verify_games")
    assert deadlocks(site.database_url) == 0


def test_searches_that_race_to_set_a_tables_size_each_get_their_own(server):
    sizes = [None, None, None, 2, 3, 5, 6, 2, 3]
    players = [server.player() for _ in sizes]
    for max_rounds in (91, 92, 93):
        ask = [partial(each.post, "games/match/", max_rounds=max_rounds) for each in players]
        ok(ask[0](), 201)
        replies = together(*[partial(ask[n], players=sizes[n]) for n in range(1, len(sizes))])
        for size, reply in zip(sizes[1:], replies, strict=True):
            assert reply.status_code in (200, 201), reply.text
            assert size in (None, len(players[0].view(reply.json())["seats"]))
