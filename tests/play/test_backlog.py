"""Changes to more of an account's games than one request makes."""

from datetime import timedelta
from time import monotonic
from types import SimpleNamespace

import pytest

from accounts.sanctions import services as sanctions
from games.models import Backlog, Seat
from games.personal_data import deletion
from games.play import backlog
from tests.play.test_away import DAY, HOUR, come_back, deadline, go
from tests.support.clock import work
from tests.support.players import PASSWORD, ok, seat_all


class Crash(BaseException):
    pass


@pytest.fixture
def games(clock, ana, ben, monkeypatch):
    """Five games that wait for Ben, the most urgent last. A batch is two."""
    monkeypatch.setattr(backlog, "BATCH", 2)
    monkeypatch.setattr(deletion, "GAMES_AT_ONCE", 2)
    return [seat_all([ana, ben], turn_seconds=hours * 3600) for hours in (5, 4, 3, 2, 1)]


def finish():
    while backlog.work_on_next():
        pass
    assert not Backlog.objects.exists()


def test_urgent_clocks_stop_first_and_the_others_lose_no_time(clock, ana, ben, games):
    until = clock.now + DAY
    ok(go(ben, until))
    assert [deadline(ana, game) > until for game in games] == [False] * 3 + [True] * 2
    clock.advance(minutes=10)
    finish()
    assert [deadline(ana, game) for game in games] == [until + n * HOUR for n in (5, 4, 3, 2, 1)]


def test_no_turn_times_out_before_its_game_hears_of_the_absence(clock, ana, ben, games):
    until = clock.now + DAY
    ok(go(ben, until))
    clock.advance(hours=6)
    work()
    assert [deadline(ana, game) for game in games] == [until + n * HOUR for n in (5, 4, 3, 2, 1)]


def test_coming_back_halfway_leaves_no_seat_away(clock, ben, games):
    ok(go(ben, clock.now + DAY))
    backlog.work_on_next()
    come_back(ben)
    finish()
    assert not Seat.objects.filter(away_until__isnull=False).exists()


def test_the_worker_finishes_a_deletion_that_a_crash_cut_short(clock, ana, ben, games, monkeypatch):
    invitation = ana.create(invite=["ben"])

    def crash_when_resting(seconds):
        if seconds:
            raise Crash

    with monkeypatch.context() as patched, pytest.raises(Crash):
        patched.setattr(
            backlog, "time", SimpleNamespace(sleep=crash_when_resting, monotonic=monotonic)
        )
        ben.http.request("DELETE", "me/", json={"password": PASSWORD})
    assert ana.view(games[0])["seats"][1]["username"] is None
    assert Seat.objects.filter(user=ana.user, status="active").count() == 4
    clock.now += backlog.LEASE
    finish()
    assert [ana.view(game)["winner"] for game in games] == [0] * 5
    assert ana.view(invitation)["seats"][1]["state"] == "open"
    assert ok(ana.get("users/ana/"))["stats"]["wins"] == 5


@pytest.mark.parametrize(("days", "left"), [(None, 0), (7, 5)])
def test_only_a_suspension_for_good_forfeits_running_games(clock, ben, games, days, left):
    for _ in range(3):
        ben.create()
    sanctions.suspend(ben.user, days and clock.now + timedelta(days=days), "For the test")
    (deletion.leave_waiting_tables if days else deletion.withdraw)(ben.user)
    finish()
    assert Seat.objects.filter(user=ben.user, status__in=["waiting", "active"]).count() == left
