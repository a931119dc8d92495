"""`eights manage pause` and `resume`."""

from datetime import datetime, timedelta
from io import StringIO
from uuid import UUID

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError

from games.models import Game, Heartbeat, MoveLogEntry
from games.play import outages, pause
from games.store import recent
from games.tournaments.chores import attend_due
from tests.support.clock import work
from tests.support.players import ok, seat_all, sensible
from tests.tournaments import steps as cups

pytestmark = pytest.mark.usefixtures("db", "clock")


def manage(command):
    call_command(command, stdout=(out := StringIO()))
    return out.getvalue()


@pytest.fixture
def wait(clock):
    """Time passes with the servers up, and then the worker does what is due."""

    def pass_time(**amount):
        clock.advance(**amount)
        Heartbeat.objects.update_or_create({"at": clock.now}, pk=1)
        cups.run_worker()

    return pass_time


@pytest.fixture
def left(clock):
    """The seconds until one of a game's moments."""

    def seconds(game, column="deadline"):
        return (getattr(Game.objects.get(pk=game["id"]), column) - clock.now).total_seconds()

    return seconds


def timeouts():
    return MoveLogEntry.objects.filter(fields__by="timeout").count()


def take_turn(players, game):
    seat = players[0].view(game)["round"]["turn"]
    while (view := players[seat].view(game))["you"]["your_turn"]:
        ok(players[seat].act(game, "moves", **sensible(view)), 201)
    return view


def test_the_commands_say_what_they_did_and_the_banner_follows(ana, wait):
    assert manage("resume") == "The clocks were not paused.\n"
    assert manage("pause").startswith("All clocks are paused.")
    wait(minutes=5)
    assert manage("pause").startswith("The clocks were paused already.")
    server = ok(ana.get("server/"))
    assert server["paused"] and server["banner"].startswith("All clocks are paused.")
    assert manage("resume") == "The clocks run again, after a pause of 0:05:00.\n"
    server = ok(ana.get("server/"))
    assert (server["paused"], server["banner"]) == (False, None)


@pytest.mark.parametrize("looks", [1, 7])
def test_every_clock_goes_on_where_it_stopped(ana, ben, wait, left, looks):
    quick = seat_all([ana, ben], turn_seconds=60, time_limit_seconds=600)
    slow = seat_all([ana, ben], turn_seconds=86400)
    waiting = ana.create(turn_seconds=60)
    wait(seconds=20)
    manage("pause")
    for _ in range(looks):
        wait(minutes=50)
    manage("resume")
    assert timeouts() == 0
    assert (left(quick), left(quick, "ends_at"), left(slow)) == (40, 580, 86380)
    assert left(waiting, "expires_at") == 880
    wait(seconds=39)
    assert timeouts() == 0
    wait(seconds=1)
    assert timeouts() > 0
    wait(seconds=840)
    assert ana.view(waiting)["end_reason"] == "expired"


def test_a_clock_that_starts_in_a_pause_is_whole_at_its_end(ana, ben, clock, wait, left):
    moved = seat_all([ana, ben], turn_seconds=60)
    dealt = ana.create(players=2, turn_seconds=60, time_limit_seconds=600)
    manage("pause")
    clock.advance(minutes=10)
    take_turn([ana, ben], moved)
    ben.join(dealt)
    opened = ana.create(turn_seconds=60)
    wait(seconds=30)
    manage("resume")
    assert (left(moved), left(dealt), left(dealt, "ends_at")) == (60, 60, 600)
    assert left(opened, "expires_at") == 900


def test_play_goes_on_past_a_time_limit_that_stands_still(ana, ben, clock, left):
    game = seat_all(
        [ana, ben], turn_seconds=60, time_limit_seconds=600, rules={"target_score": 500}
    )
    manage("pause")
    clock.advance(hours=1)
    while (view := take_turn([ana, ben], game))["round"]["number"] == 1:
        assert view["status"] == "active"
    assert left(game, "ends_at") == 600
    ok(ana.act(game, "resign"))
    assert "nothing is wrong" in manage("verify_games")


def test_bots_play_on(ana, wait):
    manage("pause")
    game = ana.create(players=2, bots=["easy"], turn_seconds=60, time_limit_seconds=600)
    wait(hours=1)
    assert ana.view(game)["you"]["your_turn"]
    assert timeouts() == 0


def test_a_turn_that_was_overdue_before_waits_too_and_is_not_forgiven(ana, ben, clock, wait):
    seat_all([ana, ben], turn_seconds=60)
    clock.advance(seconds=61)
    manage("pause")
    wait(hours=1)
    assert timeouts() == 0
    manage("resume")
    wait(seconds=5)
    assert timeouts() > 0


def test_an_outage_round_a_pause_is_given_back_once(ana, ben, clock, wait, left):
    game = seat_all([ana, ben], turn_seconds=60)
    wait(seconds=20)
    clock.advance(minutes=5)
    manage("pause")
    clock.advance(minutes=5)
    outages.beat()
    clock.advance(minutes=5)
    manage("resume")
    outages.beat()
    assert left(game) == 40


def test_a_resume_that_failed_can_be_run_again(ana, ben, clock, wait, left, monkeypatch):
    games = [seat_all([ana, ben], turn_seconds=seconds) for seconds in (60, 86400)]
    wait(seconds=20)
    manage("pause")
    clock.advance(seconds=10)
    put_off, done = pause.put_off, []

    def once(*batch):
        if done:
            raise OperationalError("The database has gone")
        done.append(put_off(*batch))

    with monkeypatch.context() as patch, pytest.raises(CommandError, match="run this again"):
        patch.setattr(pause, "BATCH", 1)
        patch.setattr(pause, "put_off", once)
        manage("resume")
    wait(hours=1)
    manage("resume")
    assert [left(game) for game in games] == [40, 86380]


def test_a_server_that_has_the_table_cached_keeps_the_new_time_limit(ana, ben, wait, left):
    game = seat_all([ana, ben], time_limit_seconds=7200, turn_seconds=7200)
    take_turn([ana, ben], game)
    before = recent.latest(UUID(game["id"]))
    manage("pause")
    wait(minutes=10)
    manage("resume")
    seat = before.game.round.turn
    move = sensible([ana, ben][seat].view(game))
    recent.put(recent.Step(before))
    ok([ana, ben][seat].act(game, "moves", **move), 201)
    assert left(game) == left(game, "ends_at") == 7200


def test_tournaments_wait(ana, ben, clock, wait):
    start = clock.now + timedelta(hours=1)
    dated = cups.announce(ana, [ana, ben], starts_at=start.isoformat())
    undated = cups.announce(ana)
    running = cups.started(ana, [ana, ben], stages=3, pause_seconds=3600)
    ok(ben.act(cups.games(ana, running)[0], "resign"))
    manage("pause")
    wait(hours=2)
    assert [cups.read(ana, cup)["stage"] for cup in (dated, running)] == [0, 1]
    manage("resume")
    while attend_due() or work():
        pass
    assert [cups.read(ana, cup)["stage"] for cup in (dated, running)] == [1, 1]
    for cup, field in [(undated, "expires_at"), (running, "next_stage_at")]:
        before, after = (datetime.fromisoformat(v[field]) for v in (cup, cups.read(ana, cup)))
        assert after - before == timedelta(hours=2)
    wait(hours=1)
    assert cups.read(ana, running)["stage"] == 2
