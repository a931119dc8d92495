"""One game's rows are damaged. Only that game fails, and it can be aborted or rebuilt."""

from io import StringIO
from uuid import UUID

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection

from games.models import Damage, Receipt, Standing
from games.selectors import integrity
from games.services import repair, writing
from tests.operations.scraping import metric
from tests.support.players import PASSWORD, address, ok, refused, seat_all
from tests.support.postgres import postgres_run
from tests.support.server import eventually

HARM = {
    "a card": "UPDATE games_hand SET cards = cards || ' ZZ' WHERE game_id = %s",
    "a hand": "DELETE FROM games_hand WHERE seat = 0 AND game_id = %s",
    "a seat": "DELETE FROM games_seat WHERE number = 2 AND game_id = %s",
    "the round": "DELETE FROM games_round WHERE game_id = %s",
    "the turn": "UPDATE games_round SET turn = 9 WHERE game_id = %s",
    "a rule": "UPDATE games_game SET eights = 'x' WHERE id = %s",
    "the version": "UPDATE games_game SET version = version - 1 WHERE id = %s",
}
UNKNOWN_TYPE = "UPDATE games_movelogentry SET type = 'x' WHERE seq = 2 AND game_id = %s"


def harm(game, sql):
    with connection.cursor() as cursor:
        cursor.execute(sql, [UUID(game["id"]).hex])


def rebuild(*words):
    out = StringIO()
    call_command("rebuild_games", *words, stdout=out)
    return out.getvalue()


@pytest.mark.parametrize("sql", HARM.values(), ids=HARM)
def test_only_that_game_fails_until_it_is_rebuilt(sample, ana, ben, player, sql):
    healthy, stranger, before = ana.create(), player("eve"), ben.view(sample)
    harm(sample, sql)
    refused(ben.act(sample, "moves", action="draw"), 500, "game_damaged")
    assert [str(noted.pk) for noted in Damage.objects.all()] == [sample["id"]]
    for listed in (stranger.get("games/"), ana.get("me/games/")):
        assert healthy["id"] in [view["id"] for view in ok(listed)["results"]]
    ok(ana.get("me/export/"))

    if "eights" in sql:
        with pytest.raises(CommandError, match="1 of 1 not rebuilt"):
            rebuild()
        assert "rebuilt" in rebuild(sample["id"], "--eights", sample["rules"]["eights"])
    else:
        assert rebuild() == f"{sample['id']}: rebuilt\n"
    assert not Damage.objects.exists()
    integrity.check(UUID(sample["id"]))
    after = ben.view(sample)
    assert after["round"].pop("deadline") > before["round"].pop("deadline")
    assert after == before
    ben.move(sample, "draw")


@pytest.mark.parametrize("sql", [*HARM.values(), UNKNOWN_TYPE], ids=[*HARM, "the log"])
def test_its_player_can_leave_and_a_moderator_can_abort_it(sample, ana, ben, sql):
    other, done = seat_all([ana, ben]), []
    harm(sample, sql)
    ok(ana.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    assert ben.view(other)["winner"] == 1
    assert repair.abort(UUID(sample["id"]), lambda: done.append("audit"))
    assert not repair.abort(UUID(sample["id"]), lambda: done.append("audit"))
    assert done == ["audit"]
    assert not ok(ben.get("me/games/", status="active"))["results"]
    if "eights" not in sql and sql != UNKNOWN_TYPE:
        assert ben.view(sample)["end_reason"] == "moderator"
        integrity.check(UUID(sample["id"]))


def test_a_repeated_row_in_an_effect_is_a_fault_and_no_lost_race(sample, ana):
    Standing.objects.create(user=ana.user)
    tries = []

    def decide(draft):
        tries.append(draft)
        draft.effects.append(lambda: Standing.objects.create(user=ana.user))

    with pytest.raises(IntegrityError):
        writing.change(UUID(sample["id"]), decide)
    assert (len(tries), Receipt.objects.count()) == (1, 0)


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
