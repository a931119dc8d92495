import random
from datetime import datetime, timedelta
from uuid import UUID

import pytest

from accounts.auth import tokens
from games.integrity import checking
from games.play import outages, turns, upkeep
from tests.support.clock import work
from tests.support.players import ok, refused, seat_all
from tests.support.rows import game_rows

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
# Every draw passes the turn on.
SIMPLE = {"draw": "once_and_pass", "draw_two": False, "skip": False, "target_score": 1000}


def go(player, until):
    return player.post("me/away/", until=until.isoformat())


def come_back(player):
    ok(player.http.delete("me/away/"), 204)


def left(player):
    return timedelta(seconds=ok(player.get("me/"))["away"]["seconds_left"])


def deadline(player, game):
    return datetime.fromisoformat(player.view(game)["round"]["deadline"])


def test_a_slow_clock_stands_still_and_comes_back_in(clock, ana, ben, cat):
    game, quick = seat_all([ana, ben]), seat_all([ana, ben], turn_seconds=3599)
    quick_deadline = deadline(ana, quick)
    until = clock.now + 10 * DAY
    ok(go(ben, until))
    assert (deadline(ana, game), deadline(ana, quick)) == (until + 3 * DAY, quick_deadline)
    assert ana.view(game)["version"] == game["version"]
    assert datetime.fromisoformat(ana.view(game)["seats"][1]["away_until"]) == until
    assert cat.view(game)["seats"][1]["away_until"] is None
    clock.advance(days=5)
    work()
    come_back(ben)
    assert deadline(ana, game) == clock.now + 3 * DAY
    assert ana.view(game)["seats"][1]["away_until"] is None
    assert ok(ben.get("me/"))["away"] == {"until": None, "seconds_left": 25 * 86400}
    clock.advance(days=3)
    work()
    assert ana.view(game)["seats"][1]["timeouts"] == 1


def test_a_turn_or_a_game_that_begins_during_an_absence_waits_too(clock, ana, ben):
    until = clock.now + 10 * DAY
    ok(go(ben, until))
    game = seat_all([ana, ben], rules=SIMPLE)
    assert deadline(ana, game) == until + 3 * DAY
    ben.move(game, "draw")
    assert deadline(ana, game) == clock.now + 3 * DAY
    ana.move(game, "draw")
    assert deadline(ana, game) == until + 3 * DAY


def test_with_a_time_limit_turns_time_out_but_are_excused(clock, ana, ben):
    game = seat_all([ana, ben], rules=SIMPLE, turn_seconds=3600, time_limit_seconds=86400)

    def time_out():
        clock.advance(hours=1)
        work()
        entry = ana.log(game)[-1]
        view = ana.move(game, "draw")["game"]
        return entry["by"], entry.get("excused"), view["seats"][1]["timeouts"]

    assert time_out() == ("timeout", None, 1)
    ok(go(ben, clock.now + 3 * HOUR))
    assert [time_out() for _ in range(3)] == [("timeout", True, 1)] * 3
    assert time_out() == ("timeout", None, 2)
    ok(ana.act(game, "resign"))
    checking.check(UUID(game["id"]))


def test_the_allowance(clock, ana):
    def wait(days):
        """A token that is not used expires."""
        clock.advance(days=days)
        ana.http.headers["Authorization"] = f"Bearer {tokens.issue(ana.user)[1]}"

    assert left(ana) == 30 * DAY
    ok(go(ana, clock.now + 30 * DAY))
    clock.advance(hours=1)
    come_back(ana)
    come_back(ana)
    assert left(ana) == 29 * DAY
    ok(go(ana, clock.now + DAY))
    clock.advance(hours=12)
    refused(go(ana, clock.now + 29 * DAY), 400, "invalid")
    ok(go(ana, clock.now + 28.5 * DAY))
    wait(28.5 + 6)
    assert ok(ana.get("me/"))["away"] == {"until": None, "seconds_left": 43200}
    assert "at least a day" in refused(go(ana, clock.now + HOUR), 400, "invalid")["detail"]
    wait(6)
    assert left(ana) == DAY
    wait(999)
    assert left(ana) == 30 * DAY


def test_a_date_lasts_to_its_end_in_the_players_zone(clock, ana):
    ok(ana.http.patch("me/", json={"timezone": "Asia/Tokyo"}))
    day = (clock.now + 3 * DAY).date()
    assert ok(ana.post("me/away/", until=str(day)))["until"] == f"{day}T14:59:59.999999Z"


@pytest.mark.parametrize("until", [None, "soon", "2001-01-01", "2999-01-01", "9999-12-31", 5, []])
def test_a_bad_date_is_named_and_changes_nothing(ana, ben, until):
    seat_all([ana, ben])
    before = game_rows()
    assert list(refused(ben.post("me/away/", until=until), 400, "invalid")["errors"]) == ["until"]
    assert (game_rows(), left(ben)) == (before, 30 * DAY)


def test_going_away_while_the_worker_times_the_turn_out_saves_it(clock, ana, ben, monkeypatch):
    game = seat_all([ana, ben], rules=SIMPLE)
    clock.advance(days=3)
    choose = upkeep.choose

    def slowly(*arguments):
        ok(go(ben, clock.now + DAY))
        return choose(*arguments)

    monkeypatch.setattr(upkeep, "choose", slowly)
    work()
    assert (ana.view(game)["version"], deadline(ana, game)) == (game["version"], clock.now + DAY)


def test_a_move_in_flight_does_not_miss_the_next_players_absence(clock, ana, ben, monkeypatch):
    game = seat_all([ana, ben], rules=SIMPLE)
    playing_seat = turns.playing_seat

    def slowly(*arguments):
        ok(go(ana, clock.now + DAY))
        return playing_seat(*arguments)

    monkeypatch.setattr(turns, "playing_seat", slowly)
    ben.move(game, "draw")
    assert deadline(ana, game) == clock.now + 4 * DAY


@pytest.mark.parametrize("seed", range(6))
def test_no_order_of_absences_and_outages_shortens_a_clock(clock, ana, ben, monkeypatch, seed):
    """Beside the server, this keeps the time that Ben has had to move in, and has been away."""
    rng, began = random.Random(seed), clock.now
    game = seat_all([ana, ben], rules=SIMPLE, turn_seconds=14 * 86400)
    until, had, away, down = clock.now, timedelta(), timedelta(), timedelta()
    outages.beat()
    while ana.view(game)["version"] == game["version"]:
        act = rng.choice(["go", "go", "come back", "wait", "wait", "outage"])
        span = rng.randint(1, 200) * HOUR
        if act == "go" and go(ben, clock.now + span).status_code == 200:
            until = clock.now + span
        elif act == "come back":
            come_back(ben)
            until = clock.now
        elif act != "go":
            absent = min(max(until - clock.now, timedelta()), span)
            away += absent
            clock.now += span
            if act == "outage":
                down += span
                work()
                if rng.random() < 0.5:
                    come_back(ben)
                    until = clock.now
                outages.beat()
            else:
                had += span - absent
                with monkeypatch.context() as steadily:
                    steadily.setattr(outages, "OUTAGE", 99 * DAY)
                    outages.beat()
            work()
        assert away <= 30 * DAY + (clock.now - began) / 12
    # An outage gives its time back only to a clock that had less left than it lasted.
    assert had + down >= 14 * DAY
    assert had <= 14 * DAY + down + 200 * HOUR


def test_going_away_names_the_games_that_will_end_meanwhile(clock, ana, ben):
    ending = seat_all([ana, ben], rated=True, time_limit_seconds=86400)
    seat_all([ana, ben], time_limit_seconds=3 * 86400)
    seat_all([ana, ben])
    until = clock.now + 2 * DAY
    named = [
        {"id": ending["id"], "ends_at": ending["ends_at"], "rated": True, "opponents": ["ana"]}
    ]
    assert ok(ben.get("me/away/", until=until.isoformat())) == {"games_ending": named}
    assert left(ben) == 30 * DAY
    assert ok(go(ben, until))["games_ending"] == ok(ben.get("me/away/"))["games_ending"] == named
    assert len(ok(ben.get("me/away/", until="9999-12-31"))["games_ending"]) == 2
