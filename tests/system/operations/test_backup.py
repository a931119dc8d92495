"""Backup, restore and the move to Postgres, by the commands on the operator's page."""

import json
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.support.players import PASSWORD, ok, play_out, seat_all, sensible
from tests.support.postgres import postgres_run, programs, sqlite_run
from tests.system.operations.manual import follow

CONTENTS = Path(__file__).with_name("contents.py")


class Club:
    """A running server with some of everything in it."""

    def __init__(self, site):
        self.server = site.serve("--workers", "1", "--no-worker")
        self.players = ana, ben = self.server.player("ana"), self.server.player("ben")
        self.server.player("cat")
        short = {"target_score": 1}
        self.finished = play_out([ana, ben], seat_all([ana, ben], rated=True, rules=short))
        self.waiting = ana.create(invite=["cat"])
        self.live = seat_all([ana, ben], rules=short)
        ok(ben.act(self.live, "chat", text="Tab\there, \\N and \\. 'quoted' ♠ 🂡"), 201)
        ok(ana.post("reports/", username="ben", reason="Two\nlines"), 201)
        ok(ana.post("tournaments/", name="Cup"), 201)
        self.move = sensible(ben.view(self.live))
        self.moved = ok(ben.act(self.live, "moves", "first", **self.move), 201)
        self.rows = everything(site, first="furnish()")
        assert [table for table, rows in self.rows.items() if not rows] == []
        self.seen = self._seen_by(ana)
        assert self.rows["rights"] == ["games.moderate_game", "games.see_hidden_cards"]

    def lives_on_in(self, site):
        assert everything(site) == self.rows
        server = site.serve("--workers", "1", "--no-worker")
        ana, ben = map(server.visit, self.players)
        assert self._seen_by(ana) == self.seen
        assert ok(ben.act(self.live, "moves", "first", **self.move), 201) == self.moved
        # Each of these makes rows with new ids.
        ok(server.client().post("auth/login/", json={"username": "cat", "password": PASSWORD}))
        server.player("dan").create()
        ok(ana.act(self.live, "chat", text="Still here."), 201)
        assert play_out([ana, ben], self.live)["status"] == "finished"

    def _seen_by(self, player):
        games = (self.finished, self.waiting, self.live)
        return [
            *(ok(player.ask(game, route)) for game in games for route in ("", "log", "chat")),
            *(ok(player.get(path)) for path in ("me/tokens/", "users/ana/", "leaderboard/")),
        ]


def everything(site, first=""):
    script = f"{CONTENTS.read_text()}\n{first}\nshow()"
    return json.loads(site.manage("shell", "--no-imports", "-c", script).stdout)


def refusal(site, *words, **env):
    done = site.manage(*words, check=False, **env)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


@sqlite_run
def test_sqlite_is_backed_up_while_it_serves_and_restored(new_site, tmp_path):
    site, restored = new_site(), new_site()
    club = Club(site)
    follow("Back up SQLite", site, tmp_path)
    ok(club.players[0].act(club.live, "resign"))
    (backup,) = tmp_path.iterdir()
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert "Checked 3 games" in follow("Restore SQLite", restored, tmp_path)
    club.lives_on_in(restored)


@sqlite_run
@pytest.mark.parametrize(("name", "reason"), [(".", "exists"), ("no/folder", "Cannot write")])
def test_a_backup_that_cannot_be_written_says_why(db, tmp_path, name, reason):
    with pytest.raises(CommandError, match=reason):
        call_command("backup_sqlite", tmp_path / name)


@sqlite_run
def test_the_wrong_data_folder_gives_no_empty_backup(new_site, tmp_path):
    assert "EIGHTS_DATA_DIR" in refusal(new_site(), "backup_sqlite", str(tmp_path / "backup"))
    assert list(tmp_path.iterdir()) == []


@postgres_run
def test_postgres_is_backed_up_while_it_serves_and_restored(new_site, tmp_path):
    site, restored = new_site(), new_site()
    club = Club(site)
    follow("Back up Postgres", site, tmp_path, programs())
    ok(club.players[0].act(club.live, "resign"))
    (backup,) = tmp_path.iterdir()
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert "Checked 3 games" in follow("Restore Postgres", restored, tmp_path, programs())
    club.lives_on_in(restored)


@postgres_run
def test_sqlite_moves_to_postgres_whole_or_not_at_all(new_site, tmp_path):
    old = new_site(postgres="")
    new = new_site(EIGHTS_DATA_DIR=old.env["EIGHTS_DATA_DIR"])
    club = Club(old)
    club.server.stop()

    for damage, reason in [
        ("DELETE FROM django_migrations WHERE app = 'games'", "another release"),
        ("DROP TABLE games_standing", "Nothing was copied"),
    ]:
        with (
            closing(sqlite3.connect(old.folder / "data/eights.sqlite3")) as whole,
            closing(sqlite3.connect(tmp_path / "damaged", isolation_level=None)) as damaged,
        ):
            whole.backup(damaged)
            damaged.execute(damage)
        assert reason in refusal(new, "import_sqlite", str(tmp_path / "damaged"))

    assert "Checked 3 games" in follow("Move from SQLite to Postgres", new, tmp_path)
    assert "already has accounts" in refusal(new, "import_sqlite")
    club.lives_on_in(new)
