"""What earlier releases wrote, every later one must open, play on and verify.

Each folder of tests/fixtures is one release's: add folders, and never change one. Its dumps were
written with the clock set back, so their tokens and deadlines have run out on any day.
"""

import json
import sqlite3
import subprocess
from contextlib import closing

import psycopg
import pytest

from tests.support.players import Player, ok, refused, sensible
from tests.support.server import EIGHTS, eventually
from tests.system.operations.manual import ROOT

RELEASES = sorted(path.parent for path in (ROOT / "tests/fixtures").glob("*/record.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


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


def test_there_is_a_release_to_try():
    assert RELEASES


@each_release
def test_its_record_verifies(release):
    done = subprocess.run([EIGHTS, "verify", release / "record.json"], capture_output=True)
    assert done.returncode == 0, done.stderr


@each_release
def test_its_database_is_opened_and_played_on(new_site, release):
    facts, record = (
        json.loads((release / f"{name}.json").read_bytes()) for name in ("facts", "record")
    )
    site = new_site()
    restore(site, release)
    with closing(connect(site)) as database:
        stored = rows_in(database)
    site.manage("migrate")
    with closing(connect(site)) as database:
        for (table, columns), rows in stored.items():
            assert rows <= set(map(repr, database.execute(f"SELECT {columns} FROM {table}"))), table
        # The token that was stored for ten years would expire one day, and this test with it.
        database.execute(
            "UPDATE accounts_token SET expires_at = '2999-01-01 00:00:00' WHERE name = 'script'"
        )
        database.commit()
    server = site.serve("--workers", "1")
    players = ana, ben = [log_in(server, name, facts["password"]) for name in ("ana", "ben")]

    refused(server.client(facts["expired_token"]).get("me/"), 401, "not_authenticated")
    assert as_far_as(record, ok(ana.ask(record, "record"))) == record
    assert ok(ana.get("users/ana/"))["stats"]["games"] == 1
    for profile in facts.get("profiles", ()):
        assert as_far_as(profile, ok(ana.get(f"users/{profile['username']}/"))) == profile
        [opening] = ok(ana.get(f"users/{profile['username']}/ratings/"))["results"]
        assert (opening["rating"], opening["game"]) == (profile["rating"], None)
    if "named_token" in facts:
        assert ok(server.client(facts["named_token"]).get("me/export/"))["email"]
        assert ok(log_in(server, facts["muted"], facts["password"]).get("me/"))["muted_until"]
        account = {"username": facts["suspended"], "password": facts["password"]}
        refused(server.client().post("auth/login/", json=account), 403, "suspended")
    eventually(lambda: ana.view(facts["waiting"])["end_reason"] == "expired")

    live, move = facts["live"], facts["move"]
    again = ok(ben.act(live, "moves", move["key"], **move["body"]), 201)["entries"]
    assert as_far_as(move["entries"], again) == move["entries"]
    assert [said["text"] for said in ok(ana.ask(live, "chat"))["results"]] == [facts["chat"]]
    while (view := ana.view(live))["status"] == "active":
        if (turn := view["round"]["turn"]) < len(players):
            players[turn].move(live, **sensible(players[turn].view(live)))
        else:
            ok(ana.ask(live, "log", after=view["version"], wait=30))
    assert view["end_reason"] == "target_score"
    # The years in a dump are an outage like any other.
    assert {entry["by"] for entry in ana.log(live) if "by" in entry} == {"player", "bot"}
    assert f"Checked {facts.get('games', 3)} games" in site.manage("verify_games").stdout
