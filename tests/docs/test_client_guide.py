"""Runs each program in docs/clients.md, as it stands there, against a real server."""

import json
import os
import re
import subprocess
import sys
import time
from itertools import islice

import httpx
import pytest

from games.arena.match import Match, play_deal
from tests.clients.schemas import today
from tests.docs.guides import program
from tests.support.players import ok, play_out, seat_all, sensible
from tests.support.postgres import postgres_run, sqlite_run
from tests.support.relay import answer, losing_replies, serving
from tests.support.server import eventually, free_port

BOT = program("clients.md", "A complete bot")
REPEATABLE_TEST = program("clients.md", "Repeatable tests")
FOLLOWER = program("clients.md", "Following streams")
# The function of docs/bots.md, behind a check that it is given what the arena would give it.
WATCHED = """
import strategy

def choose(view, log):
    assert log[0]["type"] == "deal" and log[0]["round"] == view["round"]["number"]
    assert [entry["seq"] for entry in log] == list(range(log[0]["seq"], view["version"] + 1))
    move = strategy.choose(view, log)
    print("Chose", view["version"] + 1, move["action"], move.get("card"), flush=True)
    return move
"""


@pytest.fixture
def strategy(tmp_path):
    (folder := tmp_path / "mine").mkdir()
    (folder / "strategy.py").write_text(program("bots.md", "Measuring a bot of your own"))
    (folder / "watched.py").write_text(WATCHED)
    return f"{folder / 'watched.py'}:choose"


def assert_played_as_chosen(printed, log, seat):
    made = [entry for entry in log if "by" in entry and entry["seat"] == seat]
    assert made
    assert set(re.findall(r"Chose (\d+) (\w+) (\w+)", printed)) == {
        (str(entry["seq"]), entry["type"], str(entry.get("card"))) for entry in made
    }


def defined_in(source):
    names = {}
    exec(source, names)
    return names


@sqlite_run
def test_the_bot_finishes_a_game_though_a_reply_is_lost(server, tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    with losing_replies(server, "/moves/") as (url, posts):
        done = subprocess.run(
            [sys.executable, "bot.py", url], cwd=tmp_path, capture_output=True, text=True
        )
    assert done.returncode == 0, done.stderr
    game, onlooker = re.match(r"Game (\S+) is over", done.stdout)[1], server.player()
    assert ok(onlooker.ask(game))["end_reason"] == "target_score"
    moves = [entry for entry in onlooker.log(game) if entry.get("by") == "player"]
    assert posts[0] == posts[1]
    assert len(moves) == len(set(posts)) == len(posts) - 1
    assert all(key and b'"version"' in body for key, body in posts)


@postgres_run
def test_a_function_plays_in_the_arena_and_online_unchanged(
    server, tmp_path, strategy, monkeypatch
):
    monkeypatch.syspath_prepend(tmp_path)  # So that what loading adds to the path is undone.
    assert play_deal(Match(strategy, "easy", 2, 2, 1), 0).games == 2
    (tmp_path / "bot.py").write_text(BOT)
    done = subprocess.run(
        [sys.executable, tmp_path / "bot.py", server.url, strategy], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    game = re.search(r"Game (\S+) is over", done.stdout)[1]
    assert_played_as_chosen(done.stdout, server.player().log(game), 0)


@sqlite_run
def test_the_webhook_bot_plays_a_whole_game_and_refuses_a_forgery(new_site, tmp_path, strategy):
    server = new_site(EIGHTS_WEBHOOK_NETWORKS="127.0.0.1/32").serve("--workers", "1")
    host, bot, port, notices = server.player(), server.player(), free_port(), []
    token = ok(bot.post("me/tokens/", name="bot", scopes=["play", "notify"]), 201)["token"]
    earlier = host.create(players=3, invite=[bot.name])
    (tmp_path / "webhook_bot.py").write_text(
        program("clients.md", "A bot that plays from webhooks")
    )
    url, printed = f"http://127.0.0.1:{port}/", tmp_path / "printed"

    def listen(request):
        notices.append(json.loads(request.rfile.read(int(request.headers["Content-Length"]))))
        answer(request, 204, b"")

    with (
        printed.open("w") as output,
        serving(listen) as listener,
        subprocess.Popen(
            [sys.executable, tmp_path / "webhook_bot.py", server.url, url, str(port), strategy],
            env=os.environ | {"EIGHTS_TOKEN": token},
            stdout=output,
        ) as running,
    ):
        try:
            eventually(lambda: running.poll() is not None or "Ready" in printed.read_text(), 60)
            assert bot.view(earlier)["you"]
            forged = {"webhook-id": "1", "webhook-timestamp": str(int(time.time()))}
            forged["webhook-signature"] = "v1,Zm9yZ2Vk"
            assert httpx.post(url, json={"type": "your_turn"}, headers=forged).status_code == 401

            ok(bot.post("me/webhooks/", url=listener), 201)
            game = host.create(players=3, invite=[bot.name], bots=["easy"], max_rounds=2)
            while (view := host.view(game))["status"] != "finished":
                if view["you"]["legal_moves"]:
                    host.move(game, **sensible(view))
                else:
                    assert ok(host.ask(game, "log", after=view["version"], wait=50))["entries"]
            eventually(lambda: notices[-1:] and notices[-1]["type"] == "game_over")
        finally:
            running.kill()
    assert_played_as_chosen(printed.read_text(), host.log(game), 1)
    described = today().document["webhooks"]["notification"]["post"]["requestBody"]["content"]
    for notice in notices:
        assert not today().faults(notice, described["application/json"]["schema"])


def test_the_repeatable_test_passes(server):
    [test] = [item for name, item in defined_in(REPEATABLE_TEST).items() if name.startswith("test")]
    test(server.player().http, server.player().http)


@postgres_run
def test_the_follower_gives_each_entry_once_through_a_restart(new_site):
    site = new_site()
    server = site.serve("--workers", "1")
    players = [server.player(), server.player()]
    game = seat_all(players, rules={"target_score": 1})
    entries = defined_in(FOLLOWER)["follow"](server.visit(players[0]).http, game["id"])
    seen = list(islice(entries, game["version"]))
    server.kill()
    server = site.serve("--workers", "1", port=server.port)
    end = play_out([server.visit(player) for player in players], game)
    seen += entries
    assert [entry["seq"] for entry in seen] == list(range(1, end["version"] + 1))
