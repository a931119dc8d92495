"""The worker's queue of reviews, and what goes wrong in it."""

import pytest
from django.db import OperationalError

from config import chores
from games.review import moments
from games.review.chores import LEASE, judge_next
from games.review.models import Review
from tests.review.steps import GO_OUT, judge_all, played, resigned, reviewed
from tests.support.players import PASSWORD, ok, refused

pytestmark = pytest.mark.usefixtures("searches")


def numbers(review):
    return [each["number"] for each in review["rounds"]]


def test_one_accounts_reviews_cannot_starve_anothers(ana, ben):
    games = [resigned([ana, ben]) for _ in range(4)]
    for game in games:
        ok(ana.act(game, "review"), 202)
    ok(ben.act(games[0], "review"), 202)
    for _ in range(2):
        judge_next()
    assert ok(ben.ask(games[0], "review"))["status"] == "ready"


def test_a_long_round_is_judged_in_stretches_that_change_no_verdict(monkeypatch, ana, ben):
    moves = [*GO_OUT[:2], (1, "draw"), (1, "KH"), (0, "draw")]
    long, other = played([ana, ben], moves), resigned([ana, ben])
    whole = reviewed(ben, long)
    Review.objects.all().delete()
    monkeypatch.setattr(moments, "MOST_ENTRIES", 2)
    ok(ben.act(long, "review"), 202)
    ok(ana.act(other, "review"), 202)
    while ok(ana.ask(other, "review"))["status"] == "pending":
        judge_next()
    assert ok(ben.ask(long, "review"))["status"] == "pending"
    assert reviewed(ben, long) == whole
    assert whole["draw_luck"]


def test_a_search_that_fails_is_tried_again_after_a_pause(clock, ana, ben, searches, caplog):
    game, searches.broken = resigned([ana, ben]), True
    ok(ana.act(game, "review"), 202)
    assert judge_all() == 1
    assert game["id"] in caplog.text
    assert ok(ana.ask(game, "review"))["status"] == "pending"
    searches.broken = False
    clock.advance(seconds=2)
    judge_all()
    assert numbers(ok(ana.ask(game, "review"))) == [1]


def test_a_review_that_keeps_failing_says_so_and_goes_on_when_asked(clock, ana, ben, searches):
    game = played([ana, ben])
    ok(ana.act(game, "review"), 202)
    judge_next()
    assert 0 < ok(ana.ask(game, "review"))["progress"] < 1
    searches.broken = True
    for tries in (1, 1, 1, 0):
        assert judge_all() == tries
        clock.advance(minutes=1)
    refused(ana.ask(game, "review"), 500, "review_failed")
    searches.broken = False
    assert numbers(reviewed(ana, game)) == [1, 2]
    assert [number for number, *_ in searches.asked] == [1, 2, 2, 2, 2]


def test_a_review_that_a_worker_drops_is_taken_up_after_its_lease(clock, ana, ben, searches):
    def lose_the_database():
        raise OperationalError

    game = resigned([ana, ben])
    ok(ana.act(game, "review"), 202)
    searches.meanwhile.append(lose_the_database)
    with pytest.raises(OperationalError):
        judge_next()
    assert (judge_all(), Review.objects.get().failures) == (0, 0)
    clock.now += LEASE
    judge_all()
    assert numbers(ok(ana.ask(game, "review"))) == [1]


def test_a_round_that_two_workers_judge_is_stored_once(clock, ana, ben, searches):
    searches.meanwhile += [judge_all, lambda: clock.advance(seconds=LEASE.total_seconds())]
    assert numbers(reviewed(ana, resigned([ana, ben]))) == [1]
    assert len(searches.asked) == 2


def test_an_account_that_is_deleted_during_its_review_leaves_none(ana, ben, searches):
    ok(ana.act(resigned([ana, ben]), "review"), 202)
    searches.meanwhile.append(
        lambda: ok(ana.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    )
    assert judge_all() == 1
    assert not Review.objects.exists()


def test_hourly_chores_share_a_thread_but_not_a_failure(monkeypatch):
    [tidying] = [chore for chore in chores.registered if chore.name == "tidying"]
    done = []
    monkeypatch.setattr(chores, "hourly", [lambda: 1 / 0, lambda: done.append("second")])
    with pytest.raises(ZeroDivisionError):
        tidying.work()
    assert done == ["second"]
    monkeypatch.setattr(chores, "hourly", [lambda: True, lambda: None])
    assert tidying.work()
