import logging
from uuid import UUID

import pytest

from games.models import Game
from games.play import upkeep
from games.play.chores import DueGames
from games.records.verify import verify
from games.store import queue
from tests.support.clock import work
from tests.support.decks import stacked
from tests.support.players import ok, refused, seat_all, sensible

PLAIN = {"draw_two": False, "skip": False, "reverse": False}


def test_a_table_that_never_fills_expires_and_stays_in_history(clock, ana):
    ana.create(turn_seconds=60)
    clock.advance(minutes=14)
    assert work() == 0
    clock.advance(minutes=1)
    assert work() == 1
    [view] = ok(ana.get("me/games/"))["results"]
    assert (view["status"], view["end_reason"]) == ("aborted", "expired")
    verify(ok(ana.ask(view, "record")))


def test_a_timeout_plays_the_whole_turn(clock, ana, ben):
    deck = stacked("| 3H 4H 5H 6H 7H 10H JH", "9S", "3D 4D 5S")
    game = seat_all([ana, ben], turn_seconds=60, decks=[deck])
    clock.advance(seconds=59)
    assert work() == 0
    clock.advance(seconds=1)
    work()
    draw, play = ben.log(game)[game["version"] :]
    assert (draw["cards"], draw["by"]) == (["3D", "4D", "5S"], "timeout")
    assert (play["card"], play["by"]) == ("5S", "timeout")
    refused(ben.act(game, "moves", action="draw", version=game["version"]), 409, "stale_version")


def test_a_late_move_counts_if_the_server_has_not_acted(clock, ana, ben):
    game = seat_all([ana, ben], turn_seconds=60, rules=PLAIN | {"draw": "once_and_pass"})
    clock.advance(hours=1)
    ben.move(game, "draw", version=game["version"])
    assert work() == 0


def test_the_third_timeout_in_a_row_forfeits_and_a_move_resets_the_count(clock, ana, ben):
    rules = PLAIN | {"draw": "once_and_pass"}
    game = seat_all([ana, ben], turn_seconds=60, rules=rules, decks=[stacked("|", "2C")])
    for present in (False, False, True, False, False):
        if present:
            ben.move(game, "draw")
        clock.advance(seconds=60 * (not present))
        work()
        ana.move(game, "draw")
    assert ana.view(game)["status"] == "active"
    clock.advance(seconds=60)
    work()
    forfeit, end = ana.log(game)[-2:]
    assert (forfeit["seat"], forfeit["reason"], end["winner"]) == (1, "timeout", 0)
    verify(ok(ana.ask(game, "record")))


def test_a_move_that_lands_while_the_worker_thinks_wins_alone(clock, ana, ben, monkeypatch):
    game = seat_all([ana, ben], turn_seconds=60, rules={"draw": "once_and_pass"})
    clock.advance(seconds=60)
    choose = upkeep.choose

    def slowly(*arguments):
        ben.move(game, "draw", version=game["version"])
        return choose(*arguments)

    monkeypatch.setattr(upkeep, "choose", slowly)
    work()
    assert [entry["by"] for entry in ana.log(game)[game["version"] :]] == ["player"]


def test_a_bot_is_shown_only_its_own_cards(ana, monkeypatch):
    choose, shown = upkeep.choose, []

    def watching(level, view, seen, rng):
        shown.extend((view.seat, entry) for entry in seen)
        return choose(level, view, seen, rng)

    monkeypatch.setattr(upkeep, "choose", watching)
    view = ana.create(players=3, bots=["hard", "hard"], rules={"target_score": 1})
    while work() + 1 and (view := ana.view(view))["status"] == "active":
        ana.move(view, **sensible(view))
    assert shown
    for seat, entry in shown:
        received = entry.get("penalty", entry)
        assert received.get("cards") is None or received["seat"] == seat
        assert [owner for owner, hand in enumerate(entry.get("hands", ())) if hand] in ([], [seat])


def test_a_failing_game_backs_off_and_delays_no_other(clock, ana, caplog):
    broken, sound = (ana.create(players=2, bots=["easy"]) for _ in range(2))
    row = Game.objects.filter(pk=broken["id"])
    row.update(draw="nonsense")
    with caplog.at_level(logging.ERROR):
        work()
    assert broken["id"] in caplog.text
    assert ana.view(sound)["version"] > sound["version"]
    for pause in (1, 2, 4):
        assert (row.get().due_at - clock.now).total_seconds() == pause
        clock.advance(seconds=pause)
        work()
    row.update(draw="until_playable")
    clock.advance(seconds=8)
    work()
    assert (ana.view(broken)["round"]["turn"], row.get().failures) == (0, 0)


def test_a_dead_workers_lease_runs_out(clock, ana):
    game = ana.create(players=2, bots=["easy"])
    assert queue.claim(UUID(game["id"]), clock.now) == 0
    assert queue.claim(UUID(game["id"]), clock.now) is None
    assert work() == 0
    clock.now += queue.LEASE
    assert work() > 0


@pytest.mark.parametrize("flood", [5, 60])
def test_one_accounts_bots_cannot_starve_anothers(ana, ben, flood):
    for _ in range(flood):
        ana.create(bots=["easy"] * 3)
    late, due_games = ben.create(players=2, bots=["easy"]), DueGames()
    for _ in range(2):
        due_games.attend_next()
    assert ben.view(late)["version"] > late["version"]


def test_a_game_gets_past_a_bot_that_always_fails(clock, ana, monkeypatch):
    choose = upkeep.choose
    monkeypatch.setattr(
        upkeep, "choose", lambda level, *rest: choose(level, *rest) if level == "easy" else 1 / 0
    )
    game = ana.create(players=2, bots=["hard"])
    for _ in range(3):
        assert ana.view(game) == game
        clock.advance(seconds=5)
        work()
    assert ana.view(game)["version"] > game["version"]
