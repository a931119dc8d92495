"""What earlier releases wrote, every later one must open, play on and verify.

Each folder of tests/fixtures is one release's, written by tests/promises/pin.sh. Never change one.
"""

import hmac
import json
import re
import sqlite3
from contextlib import closing

import psycopg
import pytest
from standardwebhooks import Webhook

from games.records.verify import BadRecord, verify
from tests.notify.listener import listening
from tests.promises.stock import RECEIVER
from tests.support.players import Player, ok, refused, sensible
from tests.support.server import eventually
from tests.support.tuning import FEW_DEALS
from tests.system.operations.manual import ROOT
from tests.tournaments import steps as cups

FIXTURES = ROOT / "tests/fixtures"


def restore(site, release):
    if site.database_url:
        with psycopg.connect(site.database_url) as database:
            database.execute((release / "postgres.sql").read_bytes())
        return
    (site.folder / "data").mkdir()
    with closing(sqlite3.connect(site.folder / "data/eights.sqlite3")) as database:
        database.executescript((release / "sqlite.sql").read_text("utf-8"))


def connect(site):
    if site.database_url:
        return psycopg.connect(site.database_url)
    return sqlite3.connect(site.folder / "data/eights.sqlite3")


def rows_in(database):
    """Every row, by its table and that table's columns."""
    if isinstance(database, sqlite3.Connection):
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    else:
        tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    found = {}
    for (table,) in database.execute(tables).fetchall():
        rows = database.execute(f"SELECT * FROM {table}")
        columns = ", ".join(f'"{column[0]}"' for column in rows.description)
        found[table, columns] = set(map(repr, rows))
    return found


def log_in(server, name, password):
    account = {"username": name, "password": password}
    token = ok(server.client().post("auth/login/", json=account))["token"]
    return Player(server.client(token), name, token)


def as_far_as(old, new):
    """`new` without the fields that have been added since `old`."""
    if isinstance(old, dict):
        return {name: as_far_as(value, new[name]) for name, value in old.items()}
    if isinstance(old, list):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new


def read(path):
    return json.loads(path.read_bytes())


def assert_kept(old, new):
    assert as_far_as(old, new) == old


@pytest.fixture
def listener():
    with listening() as started:
        yield started


def without_tournaments(row):
    """A browser's row without the one event that it gains, and that 1.1 sent it unasked."""
    return re.sub(r", .tournament.\]", "]", row) if "'push'" in row else row


def upgraded(new_site, release, listener, as_before=str):
    """A site with the release's database, migrated without the loss or change of any value.

    `as_before` undoes, in a row's text, a change that the migrations are meant to make.
    """
    site = new_site(EIGHTS_WEBHOOK_NETWORKS="127.0.0.1", **FEW_DEALS)
    restore(site, release)
    with closing(connect(site)) as database:
        stored = rows_in(database)
    site.manage("migrate")
    with closing(connect(site)) as database:
        for (table, columns), rows in stored.items():
            now = set(map(repr, database.execute(f"SELECT {columns} FROM {table}")))
            assert rows <= set(map(as_before, now)), table
        # The tokens that were stored for ten years would expire one day, and this test with them.
        database.execute(
            "UPDATE accounts_token SET expires_at = '2999-01-01 00:00:00' "
            "WHERE name IN ('script', 'reader')"
        )
        database.execute(
            f"UPDATE accounts_receiver SET url = replace(url, '{RECEIVER}', '{listener.url('')}')"
        )
        database.commit()
    return site


def check_accounts(server, facts):
    refused(server.client(facts["expired_token"]).get("me/"), 401, "not_authenticated")
    assert ok(server.client(facts["named_token"]).get("me/export/"))["email"]
    muted = log_in(server, facts["muted"], facts["password"])
    me = ok(muted.http.get("me/", headers={"Accept-Language": "ru"}))
    assert me["muted_until"]
    assert (me["language"], me["guest"], me["has_password"]) == ("en", False, True)
    account = {"username": facts["suspended"], "password": facts["password"]}
    refused(server.client().post("auth/login/", json=account), 403, "suspended")
    for profile in facts["profiles"]:
        assert_kept(profile, ok(muted.get(f"users/{profile['username']}/")))


def check_replies(server, facts, listener):
    """Each reply still has all that the release answered."""
    for name, replies in facts["replies"].items():
        player = log_in(server, name, facts["password"])
        for path, reply in replies.items():
            moved = json.loads(json.dumps(reply).replace(RECEIVER, listener.url("")))
            assert_kept(moved, ok(player.get(path)))


def check_switches(site, server, facts):
    """A switch or a link of 1.1 governs what it did, though that now has several switches."""

    def off(name):
        switches = ok(log_in(server, name, facts["password"]).get("me/"))["notify"]
        return {kind for kind, on in switches.items() if not on}

    cats = {"your_turn", "game_over", "tournament", "announcement"}
    assert (off("cat"), off("dan")) == (cats, {"invitation", "clock_low", "timed_out"})
    with closing(connect(site)) as database:
        [(pk, email, secret)] = database.execute(
            "SELECT id, email, mail_secret FROM accounts_user WHERE username = 'cat'"
        )
    signature = hmac.digest(secret.encode(), f"clock_low {email}".encode(), "sha256").hex()
    token = f"{pk}-clock_low-{signature[:32]}"
    assert ok(server.client().post("auth/unsubscribe/", json={"token": token})) == {
        "kind": "clock_low"
    }
    assert off("cat") == cats | {"clock_low", "timed_out"}


def check_games(server, facts, release):
    """The finished ones read as they did, the waiting one expires, and the live one plays on."""
    players = ana, ben = [log_in(server, name, facts["password"]) for name in ("ana", "ben")]
    for record in map(read, release.glob("record*.json")):
        assert_kept(record, ok(ana.ask(record, "record")))
    assert ok(ana.get("users/ana/"))["stats"]["games"] == 1
    eventually(lambda: ana.view(facts["waiting"])["end_reason"] == "expired")

    live, move = facts["live"], facts["move"]
    again = ok(ben.act(live, "moves", move["key"], **move["body"]), 201)
    assert_kept(move["entries"], again["entries"])
    assert [said["text"] for said in ok(ana.ask(live, "chat"))["results"]] == [facts["chat"]]
    while (view := ana.view(live))["status"] == "active":
        if (turn := view["round"]["turn"]) < len(players):
            players[turn].move(live, **sensible(players[turn].view(live)))
        else:
            ok(ana.ask(live, "log", after=view["version"], wait=30))
    assert view["end_reason"] == "target_score"
    # The years in a dump are an outage like any other.
    assert {entry["by"] for entry in ana.log(live) if "by" in entry} == {"player", "bot"}
    verify(ok(ana.ask(live, "record")))


def check_review_and_practice(server, facts, path):
    record, seat = read(path), 1
    player = log_in(server, record["seats"][seat]["username"], facts["password"])
    deals = [entry for entry in record["log"] if entry["type"] == "deal"]
    practice = ok(player.act(record, "practice"), 201)
    assert sorted(practice["you"]["hand"]) == sorted(deals[0]["hands"][seat])
    ok(player.act(practice, "resign"))
    verify(ok(player.ask(practice, "record")))
    ok(player.act(record, "review"), 202)
    eventually(lambda: ok(player.ask(record, "review"))["status"] == "ready", 120)
    review = ok(player.ask(record, "review"))
    assert [each["number"] for each in review["rounds"]] == [deal["round"] for deal in deals]
    assert {record["log"][each["seq"] - 1]["seat"] for each in review["decisions"]} == {seat}


def finish_tournament(entrants, cup):
    """Gives the tournament as it ends."""
    organiser = next(iter(entrants.values()))
    while (now := cups.read(organiser, cup))["status"] == "active":
        for game in cups.games(organiser, cup):
            for name in cups.names(game) if game["status"] == "active" else ():
                while (view := entrants[name].view(game))["you"]["your_turn"]:
                    entrants[name].move(game, **sensible(view))
    return now


@pytest.mark.parametrize(
    "path", sorted(FIXTURES.glob("*/record*.json")), ids=lambda path: "/".join(path.parts[-2:])
)
def test_a_released_record_verifies_until_it_is_changed(path):
    record = read(path)
    verify(record)
    record["seats"][0]["score"] += 1
    with pytest.raises(BadRecord):
        verify(record)


def test_the_database_of_1_0_is_opened_and_played_on(new_site, listener):
    release = FIXTURES / "1.0.0"
    facts, site = read(release / "facts.json"), upgraded(new_site, release, listener)
    server = site.serve("--workers", "1")
    check_accounts(server, facts)
    script = server.client(facts["named_token"])
    for profile in facts["profiles"]:
        [opening] = ok(script.get(f"users/{profile['username']}/ratings/"))["results"]
        assert (opening["rating"], opening["game"]) == (profile["rating"], None)
    check_games(server, facts, release)
    assert f"Checked {facts['games']} games" in site.manage("verify_games").stdout
    check_review_and_practice(server, facts, release / "record.json")


def test_the_database_of_1_1_is_opened_and_played_on(new_site, listener):
    release = FIXTURES / "1.1.0"
    facts = read(release / "facts.json")
    site = upgraded(new_site, release, listener, without_tournaments)
    assert f"Checked {facts['games']} games" in site.manage("verify_games").stdout

    server = site.serve("--workers", "1", "--no-worker")  # Nothing moves until all is read.
    check_accounts(server, facts)
    for subscription in facts["replies"]["cat"]["me/push/"]["results"]:
        subscription["events"].append("tournament")
    check_replies(server, facts, listener)
    check_switches(site, server, facts)
    shared = ok(server.client().get(f"shared/{facts['shared']}/"))
    assert shared["id"] == read(release / "record.json")["id"]
    reader = server.client(facts["read_token"])
    assert (reader.get("me/").status_code, reader.post("games/", json={}).status_code) == (200, 403)

    site.worker()
    check_games(server, facts, release)
    arrival = eventually(lambda: listener.at("/ben"))[0]
    signed = Webhook(facts["webhook_secret"]).verify(arrival.body, arrival.headers)
    assert signed["data"]["game"] == facts["live"]

    names = ("hal", "ivy", "joy", "kim", "lee")
    entrants = {name: log_in(server, name, facts["password"]) for name in names}
    cup = finish_tournament(entrants, {"id": facts["running_tournament"]})
    assert (cup["end_reason"], cup["stage"]) == ("last_stage", 3)
    assert {line["games"] + len(line["byes"]) for line in cup["standings"]} == {3}
    check_review_and_practice(server, facts, release / "record-suit-if-matching.json")
    assert "nothing is wrong" in site.manage("verify_games").stdout


def test_the_database_of_2_0_is_opened_and_played_on(new_site, listener):
    release = FIXTURES / "2.0.0"
    facts, site = read(release / "facts.json"), upgraded(new_site, release, listener)
    server = site.serve("--workers", "1", "--no-worker")  # Nothing moves until all is read.
    check_accounts(server, facts)
    check_replies(server, facts, listener)
    guest = ok(server.client(facts["guest_token"]).get("me/"))
    assert (guest["guest"], guest["display_name"], guest["language"]) == (True, "Бабушка", "ru")
    planner = log_in(server, "joy", facts["password"]).view(facts["planned"])["you"]
    assert planner["plan"]["cards"] == planner["hand"]

    site.worker()
    check_games(server, facts, release)
    assert "nothing is wrong" in site.manage("verify_games").stdout
