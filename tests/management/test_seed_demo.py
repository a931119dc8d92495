import io
import re
import secrets

import pytest
from django.core.management import CommandError, call_command

from accounts.auth import registration
from accounts.models import User
from games.management import demo
from games.models import Game
from games.records.verify import verify
from tests.support.players import ok
from tests.support.postgres import sqlite_run
from tests.system.operations.test_upgrades import log_in


def seed():
    out = io.StringIO()
    call_command("seed_demo", stdout=out)
    return out.getvalue()


def password_in(output):
    return re.search(r"^Password: (\S+)$", output, re.MULTILINE)[1]


@sqlite_run
def test_a_new_installation_gets_a_club_that_one_can_log_in_to(new_site):
    site = new_site()
    output = site.manage("seed_demo").stdout
    assert "11 finished, 8 live and 3 waiting" in output
    server = site.serve("--workers", "1", "--no-worker")
    ana, ben, dan = (log_in(server, name, password_in(output)) for name in ("ana", "ben", "dan"))

    games = ok(ana.get("me/games/"))["results"]
    assert sum(game["invited"] for game in games) == 1
    assert len(ok(ana.get("me/games/", your_turn="true"))["results"]) == 2
    assert len(ok(ana.get("games/", status="waiting"))["results"]) == 2
    assert ok(ana.get("leaderboard/"))["results"]
    assert any(ok(ana.ask(game, "chat"))["results"] for game in games if game["you"])
    finished = [game for game in games if game["status"] == "finished"]
    assert {game["end_reason"] for game in finished} == {"target_score", "forfeit"}
    assert {game["rated"] for game in finished} == {True, False}
    for game in finished:
        verify(ok(ana.ask(game, "record")))

    names = re.search(r"^Players: (.+)$", output, re.MULTILINE)[1].split(", ")
    profiles = [ok(ana.get(f"users/{name}/")) for name in names]
    assert not any(profile["moderator"] for profile in profiles)
    assert sum(profile["is_bot_account"] for profile in profiles) == 1
    assert ok(ben.get("me/export/"))["reports"][0]["status"] == "open"
    assert ok(dan.get("me/appeal/"))["sanctions"][0]["appeal"]["status"] == "open"
    assert [cup["stage"] for cup in ok(ana.get("tournaments/"))["results"]] == [2]
    assert ok(dan.get("me/"))["away"]["until"]


def test_the_password_is_new_each_time(transactional_db, monkeypatch):
    monkeypatch.setattr(demo, "fill", lambda password: None)
    assert password_in(seed()) != password_in(seed())


def test_the_password_is_good_even_if_chance_gives_only_digits(transactional_db, monkeypatch):
    monkeypatch.setattr(demo, "fill", lambda password: registration.register("ana", password))
    monkeypatch.setattr(secrets, "token_hex", lambda size: "70" * size)
    password = password_in(seed())
    assert User.objects.get().check_password(password)


def test_it_refuses_a_database_with_players(transactional_db):
    User.objects.create(username="zoe")
    with pytest.raises(CommandError, match="already has players or games"):
        seed()
    assert (User.objects.count(), Game.objects.count()) == (1, 0)


def test_an_interrupted_run_leaves_nothing(transactional_db, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(demo.lobby, "join", interrupt)
    with pytest.raises(KeyboardInterrupt):
        seed()
    assert (User.objects.count(), Game.objects.count()) == (0, 0)
