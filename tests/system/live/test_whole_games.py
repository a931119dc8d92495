"""Whole games against a real server and its worker."""

import json
import subprocess

from tests.support.players import ok, play_out, seat_all, sensible
from tests.support.server import EIGHTS


def verify(player, game):
    record = json.dumps(ok(player.ask(game, "record")))
    done = subprocess.run([EIGHTS, "verify", "-"], input=record, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_four_people_play_to_100(server):
    players = [server.player() for _ in range(4)]
    end = play_out(players, seat_all(players))
    assert (end["status"], end["end_reason"]) == ("finished", "target_score")
    assert end["seats"][end["winner"]]["score"] >= 100
    verify(players[0], end)


def test_one_person_and_three_bots_finish(server):
    ana = server.player()
    view = ana.create(bots=["easy", "medium", "hard"], max_rounds=2)
    while view["status"] == "active":
        if view["you"]["legal_moves"]:
            ana.move(view, **sensible(view), version=view["version"])
        else:
            assert ok(ana.ask(view, "log", after=view["version"], wait=30))["entries"]
        view = ana.view(view)
    movers = {(entry["seat"], entry["by"]) for entry in ana.log(view) if "by" in entry}
    assert movers == {(0, "player"), (1, "bot"), (2, "bot"), (3, "bot")}
    verify(ana, view)


def test_a_game_in_which_nobody_moves_ends_by_itself(server):
    ana, ben = server.player(), server.player()
    game = seat_all([ana, ben], turn_seconds=2, rules={"skip": False})
    with ana.stream(f"games/{game['id']}/stream/") as events:
        log = [event["data"] for event in events]
    assert {entry["by"] for entry in log if "by" in entry} == {"timeout"}
    forfeit, end = log[-2:]
    assert (forfeit["type"], forfeit["seat"], forfeit["reason"]) == ("forfeit", 1, "timeout")
    assert (end["winner"], end["end_reason"]) == (0, "forfeit")
    verify(ana, game)
