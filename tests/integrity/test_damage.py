"""One game's rows are damaged. Only that game fails, and it can be aborted or rebuilt."""

from io import StringIO
from uuid import UUID

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection

from games.integrity import checking, repair
from games.models import Damage, MoveLogEntry, Receipt, Standing
from games.play import writing
from tests.support.decks import stacked
from tests.support.players import PASSWORD, InProcess, ok, refused, seat_all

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
    checking.check(UUID(sample["id"]))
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
        checking.check(UUID(sample["id"]))


def test_a_repeated_row_in_an_effect_is_a_fault_and_no_lost_race(sample, ana):
    Standing.objects.create(user=ana.user)
    tries = []

    def decide(draft):
        tries.append(draft)
        draft.effects.append(lambda: Standing.objects.create(user=ana.user))

    with pytest.raises(IntegrityError):
        writing.change(UUID(sample["id"]), decide)
    assert (len(tries), Receipt.objects.count()) == (1, 0)


BUGS = {
    "in loading": ("games.store.load._game", "games/"),
    "in reading the log": ("games.store.log._has", "games/{id}/log/"),
}


def misspelt(*_):
    raise AttributeError("'Row' object has no attribute 'stok'")


@pytest.mark.parametrize(("where", "route"), BUGS.values(), ids=BUGS)
def test_a_bug_is_a_logged_500_that_marks_no_game(sample, ana, monkeypatch, caplog, where, route):
    monkeypatch.setattr(where, misspelt)
    monkeypatch.setattr(InProcess, "raises_faults", False)
    refused(ana.get(route.format(**sample)), 500, "server_error")
    assert "stok" in caplog.text
    assert "Traceback" in caplog.text
    assert not Damage.objects.exists()


def test_a_bug_in_the_replay_stops_the_check_and_marks_no_game(sample, monkeypatch):
    monkeypatch.setattr("games.records.replay.start", misspelt)
    with pytest.raises(AttributeError):
        call_command("verify_games")
    assert not Damage.objects.exists()


@pytest.mark.parametrize(
    "columns",
    [
        {"fields": []},
        {"fields": {"by": "player", "count": 1}},
        {"type": "play", "fields": {"by": "player", "card": "ZZ", "suit": "clubs"}},
        {"type": "play", "fields": {"by": "player", "card": ["2C"], "suit": "clubs"}},
        {"type": "pass", "fields": {"by": "player", "penalty": 2}},
        {"type": "deal", "fields": {"hands": []}},
        {"type": "forfeit", "fields": {"reason": "resigned"}, "seat": 9},
        {"type": "join", "seat": None},
    ],
    ids=str,
)
def test_an_entry_that_no_server_wrote_is_damage(sample, ben, columns):
    ben.move(sample, "draw")
    MoveLogEntry.objects.filter(type="draw").update(**columns)
    with pytest.raises(checking.Fault, match="seq 6"):
        checking.check(UUID(sample["id"]))


@pytest.mark.parametrize("lost", ["hand_size = 0", "penalty = 'x'", "skip_rank = 'x'"])
def test_a_lost_house_rule_is_found_from_the_log(ana, ben, lost):
    rules = {"penalty": "stack", "skip_rank": "J"}
    game = seat_all([ana, ben], decks=[stacked("4S | JS 2S", "5S")], rules=rules)
    ben.move(game, "play", "JS")
    ben.move(game, "play", "2S")
    harm(game, f"UPDATE games_game SET {lost} WHERE id = %s")
    refused(ben.ask(game), 500, "game_damaged")
    assert rebuild() == f"{game['id']}: rebuilt\n"
    view = ben.view(game)
    assert (view["rules"], view["round"]["owed"]) == (game["rules"], 2)
