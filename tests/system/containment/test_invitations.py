from games.play.backlog import BATCH
from tests.benchmarks.postgres import copy_rows
from tests.support.players import PASSWORD, ok
from tests.support.postgres import postgres_run
from tests.support.server import eventually

pytestmark = postgres_run


def test_a_deletion_declines_a_batch_of_invitations_and_the_worker_the_rest(pair):
    ana, ben = pair.player(), pair.player()
    game, copies = ana.create(players=2, invite=[ben.name]), BATCH + 5
    new_id = f"md5('{game['id']}' || n)::uuid"
    with pair.database.transaction():
        for table, key in (("game", "id"), ("seat", "game_id"), ("movelogentry", "game_id")):
            source = f"games_{table} t, generate_series(1, {copies}) n WHERE {key} = '{game['id']}'"
            copy_rows(pair.database, f"games_{table}", f"FROM {source}", **{key: new_id})
    ok(ben.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    held = "SELECT count(*) FROM games_seat WHERE user_id = %s"
    eventually(lambda: pair.sql(held, [ben.id]).fetchone() == (0,))
    declined = "SELECT count(*) FROM games_movelogentry WHERE user_id = %s AND type = 'decline'"
    assert pair.sql(declined, [ben.id]).fetchone() == (copies + 1,)
