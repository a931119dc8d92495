"""A damaged game on real servers."""

from tests.support.players import address, refused, seat_all
from tests.support.postgres import postgres_run
from tests.support.server import eventually
from tests.system.operations.scraping import metric


@postgres_run
def test_an_unknown_entry_ends_only_that_games_streams(pair):
    ana, ben = pair.player(), pair.player()
    bad, good = seat_all([ana, ben]), seat_all([ana, ben])
    web = pair.right.children("web")
    with (
        pair.right.visit(ana).stream(address(bad, "stream") + "?after=3") as doomed,
        pair.right.visit(ana).stream(address(good, "stream") + "?after=3") as spared,
    ):
        with pair.database.transaction():
            pair.sql("UPDATE games_game SET version = 4 WHERE id = %s", [bad["id"]])
            pair.sql(
                "INSERT INTO games_movelogentry (game_id, seq, at, type, fields)"
                " VALUES (%s, 4, now(), 'x', '{}')",
                [bad["id"]],
            )
        assert list(doomed) == []
        ben.move(good, "draw")
        assert next(spared)["data"]["type"] == "draw"
    assert pair.right.children("web") == web
    refused(ana.ask(bad, "log"), 500, "game_damaged")
    assert eventually(lambda: metric(pair.fast, "eights_damaged_games")) == 1

    admin = pair.administrator(pair.right)
    assert admin.http.get("games/game/").status_code == 200
    assert admin(f"games/game/{bad['id']}/abort/").status_code == 302
    assert ana.view(bad)["status"] == "aborted"
    said = pair.site.manage("rebuild_games", check=False)
    assert (said.returncode, "seq 4 of its log cannot be read" in said.stdout) == (1, True)
