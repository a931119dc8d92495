"""Experts at the server's tables."""

import pytest

from games.play import chores
from games.records.verify import verify
from games.store import queue
from tests.review.steps import SHORT_RULES, cards_in, short, work_with_experts
from tests.support.clock import work
from tests.support.players import ok, seat_all

pytestmark = pytest.mark.usefixtures("searches")


def with_an_expert(player, **terms):
    """The expert leads, and has a choice."""
    return player.create(players=2, bots=["expert"], decks=[short()], rules=SHORT_RULES, **terms)


def has_moved(player, game):
    return player.view(game)["version"] > game["version"]


def test_an_expert_wins_a_won_hand_on_what_its_seat_sees(ana, searches):
    game = ana.create(players=2, decks=[short()], rules=SHORT_RULES, max_rounds=1)
    assert ok(ana.act(game, "start", level="Expert"))["seats"][1]["bot"] == "expert"
    work_with_experts()
    record = ok(ana.ask(game, "record"))
    verify(record)
    assert record["winner"] == 1
    assert cards_in([job[:2] for job in searches.asked]) == {"3S", "QS", "QH", "KH"}
    assert ok(ana.act(game, "rematch"), 201)["seats"][1]["bot"] == "expert"


def test_no_other_game_waits_for_a_search(ana, searches):
    searching, other = with_an_expert(ana), ana.create(players=2, bots=["hard"])
    work()
    assert (has_moved(ana, searching), has_moved(ana, other), searches.asked) == (False, True, [])
    assert chores.experts.bell.is_set()


def test_one_hosts_experts_cannot_starve_anothers(ana, ben):
    for _ in range(4):
        with_an_expert(ana)
    work()
    late = with_an_expert(ben)
    work()
    for _ in range(2):
        chores.experts.play_next()
    assert has_moved(ben, late)


def test_a_game_that_outwaits_its_lease_is_searched_once(clock, ana, searches):
    with_an_expert(ana)
    work()
    clock.now += queue.LEASE
    assert work() == 1
    assert (chores.experts.play_next(), chores.experts.play_next()) == (True, False)


def test_a_game_that_a_worker_takes_with_it_goes_to_the_next(clock, ana):
    game = with_an_expert(ana)
    work()
    chores.experts = chores.Experts()
    clock.now += queue.LEASE
    work()
    chores.experts.play_next()
    assert has_moved(ana, game)


def test_no_move_is_made_in_a_game_that_ended_during_the_search(ana, searches):
    game = with_an_expert(ana)
    searches.meanwhile.append(lambda: ok(ana.act(game, "resign")))
    work_with_experts()
    assert [entry["type"] for entry in ana.log(game)[-3:]] == ["deal", "forfeit", "game_end"]


def test_a_game_gets_past_a_search_that_always_fails(clock, ana, searches, caplog):
    game, searches.broken = with_an_expert(ana), True
    for _ in range(3):
        assert not has_moved(ana, game)
        clock.advance(seconds=2)
        work_with_experts()
    assert has_moved(ana, game)
    assert game["id"] in caplog.text


def test_the_time_limit_waits_for_no_search(clock, ana, ben, searches):
    game = seat_all([ana, ben], bots=["expert"], time_limit_seconds=60)
    clock.advance(seconds=61)
    work()
    assert (ana.view(game)["status"], searches.asked) == ("finished", [])
