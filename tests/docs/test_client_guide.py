"""Runs each program in docs/clients.md, as it stands there, against a real server."""

import re
import subprocess
import sys
from itertools import islice
from pathlib import Path

from tests.support.players import ok, play_out, seat_all
from tests.support.relay import losing_replies

GUIDE = (Path(__file__).parents[2] / "docs" / "clients.md").read_text()
BOT, REPEATABLE_TEST, FOLLOWER = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)


def defined_in(source):
    names = {}
    exec(source, names)
    return names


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


def test_the_repeatable_test_passes(server):
    [test] = [item for name, item in defined_in(REPEATABLE_TEST).items() if name.startswith("test")]
    test(server.player().http, server.player().http)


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
