"""Databases on which the server must not start, and what its log may say of a sound one."""

import logging
import sys
from urllib.parse import urlsplit

import psycopg
import pytest
from django.db import IntegrityError, connection
from django.db.migrations.recorder import MigrationRecorder

from accounts.models import User
from config.logs import JsonLines, TextLines
from config.server import commands, migrate
from tests.support.postgres import postgres_run
from tests.system.operations.test_settings import last_words


@pytest.mark.parametrize("app", ["games", "a_later_app"])
@pytest.mark.parametrize(
    "start",
    [
        lambda: migrate.main(["1"]),
        lambda: commands.worker([]),
        lambda: commands.manage(["migrate"]),
        lambda: commands.manage(["rebuild_games"]),
    ],
    ids=["serve", "worker", "migrate", "rebuild_games"],
)
def test_a_database_that_a_later_release_has_migrated(transactional_db, monkeypatch, app, start):
    monkeypatch.setattr(commands, "set_up_django", lambda: None)
    recorder = MigrationRecorder(connection)
    recorder.record_applied(app, "0999_later")
    try:
        with pytest.raises(SystemExit, match=rf"a later release .* \({app}.0999_later\)"):
            start()
    finally:
        recorder.record_unapplied(app, "0999_later")


@postgres_run
@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_is_not_utf8(new_site, encoding):
    site = new_site(empty=True)
    name = urlsplit(site.database_url).path[1:]
    site._on_postgres(f"DROP DATABASE {name}")
    site._on_postgres(f"CREATE DATABASE {name} ENCODING {encoding} LOCALE 'C' TEMPLATE template0")
    assert f"encoding is {encoding}, and UTF8" in last_words(site.start("serve", "--port=0"))
    with psycopg.connect(site.database_url) as database:
        assert database.execute("SELECT to_regclass('django_migrations')").fetchone() == (None,)


@postgres_run
@pytest.mark.parametrize("formatter", [TextLines, JsonLines])
def test_a_traceback_quotes_no_row(db, formatter):
    secret = "hunter2\nhunter3"
    try:
        User.objects.create(username=None, password=secret)
    except IntegrityError as error:
        assert "hunter3" in str(error)
        line = formatter().format(logging.makeLogRecord({"exc_info": sys.exc_info()}))
    assert "user_named_until_deleted" in line
    assert "hunter" not in line
