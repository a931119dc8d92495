"""The database goes back under a running server, as in a restore or a failover."""

import asyncio
import subprocess
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from playwright.sync_api import expect

from config.db.postgres import listener
from tests.support.players import address, ok, refused, seat_all
from tests.support.postgres import Cluster, postgres_run, programs
from tests.support.server import Site
from tests.support.tuning import ONE_SALT
from tests.terminal.conftest import play  # noqa: F401
from tests.terminal.console import save_login
from tests.web.conftest import visit  # noqa: F401

pytestmark = postgres_run


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site.serve("--workers", "1", "--no-worker", **ONE_SALT)


@pytest.fixture
def back_up(server):
    """Makes a backup, and gives a function that restores it, with any SQL in the same commit."""
    url = server.site.database_url

    def run(program, *words, **options):
        return subprocess.run(
            [programs() / program, *words, url], check=True, capture_output=True, **options
        ).stdout

    def make():
        dump = run("pg_dump", "--data-only", "--disable-triggers", text=True)

        def restore(more=""):
            script = f"{_EMPTY}\n{dump}\nRESET search_path;\n{more}"
            run(
                "psql",
                "--single-transaction",
                "--set=ON_ERROR_STOP=1",
                "-f-",
                input=script,
                text=True,
            )

        return restore

    return make


# Deleting waits for no reader, so the restore cannot deadlock with the server's queries.
_EMPTY = """
    SET session_replication_role = replica;
    SELECT format('DELETE FROM %I', tablename) FROM pg_tables WHERE schemaname = 'public' \\gexec
"""


def test_a_newcomer_with_the_same_ids_is_not_shown_to_the_old_stream(server, back_up):
    ana = server.player()
    before_either = back_up()
    newcomer = server.player()
    game = seat_all([newcomer, ana])
    [taken] = ok(newcomer.get("me/tokens/"))["results"]
    with_the_newcomer = back_up()
    before_either()
    lost = server.player()
    assert [token["id"] for token in ok(lost.get("me/tokens/"))["results"]] == [taken["id"]]
    with lost.stream("me/stream/?view=true") as events:
        # The wake-up comes with the rows, so no sweep can close the stream first.
        with_the_newcomer(f"""
            SELECT pg_notify('eights_changed', '{game["id"]} ' || user_id)
            FROM accounts_token WHERE id = {taken["id"]};
        """)
        assert list(events) == []
    refused(lost.get("me/"), 401, "not_authenticated")


def test_streams_and_polls_hear_that_moves_are_lost(server, back_up):
    ana, ben = server.player(), server.player()
    game = seat_all([ana, ben])
    restore = back_up()
    ahead = ben.move(game, "draw")["game"]["version"]
    path = address(game, "stream") + f"?after={ahead}"
    reset = {"event": "reset", "data": {}}
    with ana.stream(path) as table, ana.stream("me/stream/") as inbox, ThreadPoolExecutor() as pool:
        poll = pool.submit(server.visit(ana).ask, game, "log", after=ahead, wait=60)
        assert next(inbox)["data"]["version"] == ahead
        restore()
        assert list(table) == [reset]
        assert list(inbox) == [reset]
        assert ok(poll.result(30))["version"] == game["version"]
    with ana.stream(path) as late:
        assert list(late) == [reset]
    # The table that the server has cached is ahead too.
    assert ben.move(game, "draw")["game"]["version"] == ahead


def test_a_stream_hears_though_another_move_has_taken_the_lost_ones_place(server, back_up):
    ana, ben = server.player(), server.player()
    game = seat_all([ana, ben])
    ahead = ben.move(game, "draw")["game"]["version"]
    restore = back_up()
    with ana.stream(address(game, "stream") + f"?after={ahead}") as events:
        restore(f"""
            UPDATE games_movelogentry SET at = now()
            WHERE game_id = '{game["id"]}' AND seq = {ahead};
            UPDATE games_game SET stamp = stamp + 1 WHERE id = '{game["id"]}';
        """)
        assert [event["event"] for event in events] == ["reset"]


def test_streams_hear_that_a_whole_game_is_lost(server, back_up):
    ana = server.player()
    restore = back_up()
    game = ana.create(players=2)
    with ana.stream(address(game, "stream")) as table, ana.stream("me/stream/") as inbox:
        restore()
        assert [list(events)[-1]["event"] for events in (table, inbox)] == ["reset"] * 2
    assert "Traceback" not in server.log


@pytest.mark.parametrize("moves_since", [0, 2])
def test_the_terminal_starts_afresh(server, back_up, play, tmp_path, moves_since):  # noqa: F811
    ana, ben = server.player(), server.player()
    game = seat_all([ana, ben])
    restore = back_up()
    ben.move(game, "draw")
    save_login(tmp_path, server.url, ana.token)
    console = play("--url", f"{server.url}/#/games/{game['id']}", "--plain")
    console.sees(f"{ben.name} drew")
    restore()
    for _ in range(moves_since):
        ben.move(game, "draw")
    console.sees("The server has lost the latest changes")
    ok(ben.act(game, "resign"))
    console.sees(f"{ben.name} resigned")


def test_the_web_client_starts_afresh(server, back_up, visit):  # noqa: F811
    ana, ben = server.player(), server.player()
    game = seat_all([ana, ben])
    restore = back_up()
    visitor = visit(ana, fresh=True).sit(game)
    visitor.tolerate(400, "/seen/")  # A marker from before the restore lies beyond the log.
    with visitor.holding("**/seen/"):  # A write during the restore could deadlock with it.
        ben.move(game, "draw")
        ok(ben.act(game, "chat", text="Soon lost"), 201)
        visitor.sees("Soon lost", ".messages")
        expect(visitor.page.locator(".entries li")).to_have_count(game["version"] + 1)
        restore()
    ben.move(game, "draw")
    ok(ben.act(game, "chat", text="Said instead"), 201)
    visitor.sees("Said instead", ".messages")
    expect(visitor.page.locator(".messages")).not_to_contain_text("Soon lost")


def test_a_standby_is_logged_once_and_listened_to_when_it_is_promoted(
    new_site, monkeypatch, caplog
):
    with Cluster() as primary, Cluster(standby_of=primary) as standby:
        attempts = []

        def connect():
            attempts.append(standby.url)
            if len(attempts) == 5:
                standby.sql("SELECT pg_promote()")
            return psycopg.connect(standby.url, autocommit=True)

        async def until_listening():
            connected = asyncio.Event()
            listening = asyncio.create_task(listener.listen({"news": print}, connected.set))
            await asyncio.wait_for(connected.wait(), 60)
            listening.cancel()

        monkeypatch.setattr(listener.pool, "connect_aside", connect)
        monkeypatch.setattr(listener, "RECONNECT_SECONDS", 0)
        with ThreadPoolExecutor() as pool:  # Playwright may have a loop running in this thread.
            pool.submit(asyncio.run, until_listening()).result()
    assert caplog.messages == ["Not hearing wake-ups: the database is a standby"]
