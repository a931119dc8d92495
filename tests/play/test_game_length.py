from datetime import datetime, timedelta
from uuid import UUID

import pytest

from games.integrity import checking, repair
from games.play import outages
from games.records.verify import BadRecord, verify
from games.store import stamps
from tests.support.clock import work
from tests.support.decks import QUICK, QUICK_MOVES, win_quickly
from tests.support.players import ok, refused, seat_all
from tests.support.rows import game_rows

FAR = {"target_score": 1000}


def when(text):
    return datetime.fromisoformat(text)


def checked(player, game):
    checking.check(UUID(game["id"]))
    record = ok(player.ask(game, "record"))
    verify(record)
    return record


@pytest.mark.parametrize(("target", "reason"), [(1000, "round_limit"), (1, "target_score")])
def test_the_last_round_ends_the_game(ana, ben, target, reason):
    game = seat_all([ana, ben], decks=[QUICK], max_rounds=1, rules={"target_score": target})
    view = win_quickly([ana, ben], game)["game"]
    assert (view["end_reason"], view["winner"]) == (reason, 1)
    assert checked(ana, game)["format_version"] == 3


def test_a_rematch_keeps_the_limits(ana, ben):
    game = seat_all([ana, ben], max_rounds=3, time_limit_seconds=900)
    ok(ana.act(game, "resign"))
    again = ok(ana.act(game, "rematch"), 201)
    assert (again["max_rounds"], again["time_limit_seconds"], again["ends_at"]) == (3, 900, None)


@pytest.mark.parametrize(("max_rounds", "early"), [(200, 1), (3, 2)])
def test_a_game_keeps_the_format_that_it_ended_with(ana, ben, max_rounds, early):
    game = seat_all([ana, ben], max_rounds=max_rounds)
    ok(ana.act(game, "resign"))
    assert checked(ana, game)["format_version"] == 3
    stamps.touch([UUID(game["id"])], record_format=None)  # As the upgrade leaves a game of 1.1.
    repair.rebuild(UUID(game["id"]))
    assert checked(ana, game)["format_version"] == early


@pytest.mark.parametrize(("target", "reason"), [(1000, "time_limit"), (1, "target_score")])
def test_the_time_limit_comes_after_the_target_and_before_the_round_limit(
    clock, ana, ben, target, reason
):
    rules = {"target_score": target}
    game = seat_all([ana, ben], decks=[QUICK], max_rounds=1, time_limit_seconds=100, rules=rules)
    *first, (_, last) = QUICK_MOVES
    for seat, card in first:
        [ana, ben][seat].move(game, "play", card)
    clock.advance(seconds=100)
    assert ben.move(game, "play", last)["game"]["end_reason"] == reason
    record = checked(ana, game)
    record["end_reason"] = record["log"][-1]["end_reason"] = "round_limit"
    with pytest.raises(BadRecord, match=f'end_reason: expected "{reason}"'):
        verify(record)


def test_at_the_time_limit_the_round_is_played_out_in_one_commit(clock, ana, ben):
    game = seat_all([ana, ben], bots=["hard"], time_limit_seconds=100, rules=FAR)
    assert when(game["ends_at"]) == clock.now + timedelta(seconds=100)
    assert game["round"]["deadline"] == game["ends_at"]
    clock.advance(seconds=99)
    work()
    assert ana.view(game) == game
    clock.advance(seconds=1)
    assert work() == 1
    *moves, round_end, game_end = ana.log(game)[game["version"] :]
    assert (round_end["number"], game_end["end_reason"]) == (1, "time_limit")
    assert {(move["seat"], move["by"], move.get("excused")) for move in moves} == {
        *[(0, "timeout", True), (1, "timeout", True), (2, "bot", None)]
    }
    record = checked(ana, game)
    assert [seat["timeouts"] for seat in record["seats"]] == [0, 0, 0]
    assert ok(ana.ask(game, "replay"))["end_reason"] == "time_limit"
    for change, complaint in [
        ({"time_limit_seconds": None, "ends_at": None}, "the game has no time limit"),
        ({"ends_at": "2999-01-01T00:00:00Z"}, "the time limit has not come"),
        ({"ends_at": "2999-01-01T00:00:00Z", "turn_seconds": 60}, "time is not up"),
        ({"ends_at": None}, "has `ends_at` once it is dealt"),
        ({"time_limit_seconds": 101}, "before `ends_at`"),
    ]:
        with pytest.raises(BadRecord, match=complaint):
            verify(record | change)


def test_no_round_is_dealt_after_the_limit_even_by_a_late_move(clock, ana, ben):
    game = seat_all([ana, ben], decks=[QUICK], time_limit_seconds=100, rules=FAR)
    *first, (_, last) = QUICK_MOVES
    for seat, card in first:
        [ana, ben][seat].move(game, "play", card)
    clock.advance(seconds=100)
    assert ben.move(game, "play", last)["game"]["end_reason"] == "time_limit"
    checked(ana, game)


def test_a_move_just_after_an_outage_does_not_end_the_game_early(clock, ana, ben):
    outages.beat()
    game = seat_all([ana, ben], decks=[QUICK], time_limit_seconds=100, rules=FAR)
    *first, (_, last) = QUICK_MOVES
    for seat, card in first:
        [ana, ben][seat].move(game, "play", card)
    clock.advance(seconds=150)
    assert ben.move(game, "play", last)["game"]["round"]["number"] == 2


def test_an_outage_puts_the_limit_off(clock, ana, ben):
    outages.beat()
    game = seat_all([ana, ben], time_limit_seconds=100)
    clock.advance(seconds=150)
    work()
    assert ana.view(game) == game
    outages.beat()
    view = ana.view(game)
    assert when(view["ends_at"]) == clock.now + timedelta(seconds=100)
    assert view["round"]["deadline"] == view["ends_at"]


@pytest.mark.parametrize(
    "body",
    [
        *[{"max_rounds": wrong} for wrong in (0, 201, "many", 1.5)],
        *[{"time_limit_seconds": wrong} for wrong in (1, 365 * 86400 + 1, "a week")],
        {"time_limit_seconds": 599, "rated": True},
    ],
)
def test_a_bad_limit_is_named_and_changes_nothing(ana, body):
    before = game_rows()
    assert list(refused(ana.post("games/", **body), 400, "invalid")["errors"]) == list(body)[:1]
    assert game_rows() == before
