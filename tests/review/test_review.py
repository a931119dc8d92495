"""Asking for a review, and what it says."""

from datetime import timedelta
from uuid import uuid4

import pytest

from games.retention import services as retention
from games.review.metrics import ReviewGauges
from games.review.models import Review
from tests.moderation.desk import game_page
from tests.review.steps import (
    GO_OUT,
    SHORT_RULES,
    cards_in,
    judge_all,
    played,
    resigned,
    reviewed,
    short,
)
from tests.support.clock import work
from tests.support.players import PASSWORD, address, ok, refused, seat_all, sensible

pytestmark = pytest.mark.usefixtures("searches")
BLUNDER = [*GO_OUT[:2], (1, "draw")]


def own_moves(player, game, seat):
    return [entry for entry in player.log(game) if "by" in entry and entry["seat"] == seat]


def test_a_review_is_pending_until_the_worker_has_judged_every_round(ana, ben):
    game = played([ana, ben])
    refused(ben.ask(game, "review"), 404, "not_found")
    pending = ok(ben.act(game, "review"), 202)
    assert (pending["status"], pending["decisions"], pending["luck"]) == ("pending", [], None)
    assert ok(ben.ask(game, "review")) == pending

    judge_all()

    review, moves = ok(ben.ask(game, "review")), own_moves(ben, game, 1)
    assert (review["status"], review["progress"]) == ("ready", 1)
    assert [(each["seq"], each["played"]["card"]) for each in review["decisions"]] == [
        (entry["seq"], entry["card"]) for entry in moves
    ]
    assert not any(each["mistake"] for each in review["decisions"])
    first, second = review["rounds"]
    assert (first["number"], second["number"]) == (1, 2)
    assert first["chances"][-1] == {"seq": moves[-1]["seq"], "chance": 1}
    assert first["deal_luck"] > 0.2  # With these cards it cannot lose.
    assert review["luck"] == pytest.approx(first["luck"] + second["luck"])


def test_drawing_when_one_could_go_out_is_a_mistake(ana, ben):
    game = seat_all([ana, ben], decks=[short()], rules=SHORT_RULES)
    for card in ("QS", "QH"):
        legal = ben.move(game, "play", card)["game"]["you"]["legal_moves"]
    ben.move(game, "draw")
    ok(ana.act(game, "resign"))
    last = reviewed(ben, game)["decisions"][-1]
    assert [last["best"], last["played"]] == legal
    assert last["mistake"]
    assert 0.03 <= last["loss"] - last["margin"] < last["loss"] <= 1


def test_games_that_differ_only_in_hidden_cards_get_the_same_review(ana, ben):
    decks = short("3C 4C 5C", "9H 2D 3D"), short("8C 8D 2H", "9H 8S AS")
    one, other = (reviewed(ben, played([ana, ben], BLUNDER, deck)) for deck in decks)
    assert one == other
    assert len(one["decisions"]) == 3


def test_no_hidden_card_reaches_the_search_or_the_reply(ana, ben, searches):
    game = played([ana, ben], [*BLUNDER, (1, "KH"), (0, "draw")], short(stock="9H 2D 3D 4H"))
    assert cards_in(own_moves(ana, game, 0)) == {"2D", "3D", "4H"}
    review = reviewed(ben, game)
    assert cards_in(searches.asked) == {"3S", "QS", "QH", "KH", "9H"}
    assert cards_in(review) <= cards_in(searches.asked)


def test_each_player_has_a_review_of_their_own_seat(ana, ben):
    game = played([ana, ben], [*BLUNDER, (1, "KH"), (0, "3H")], short("3H 4C 5C"))
    bens = reviewed(ben, game)
    refused(ana.ask(game, "review"), 404, "not_found")
    [decision] = reviewed(ana, game)["decisions"]
    assert decision["seq"] == own_moves(ana, game, 0)[0]["seq"]
    assert ok(ben.ask(game, "review")) == bens


def test_a_move_with_no_other_is_no_decision(ana, ben):
    game = played([ana, ben], [*BLUNDER, (1, "KH"), (0, "draw")])
    assert reviewed(ana, game)["decisions"] == []


@pytest.mark.parametrize(("mover", "counts"), [("plan", True), ("auto", False), ("clock", False)])
def test_a_plans_move_is_a_decision_but_not_autoplays_or_the_clocks(clock, ana, ben, mover, counts):
    game = seat_all([ana, ben], decks=[short()], rules=SHORT_RULES, turn_seconds=60, max_rounds=1)
    by_hand = [ben.move(game, "play", card)["game"]["version"] for card in ("QS", "QH")]
    if mover == "plan":
        ok(ben.http.put(address(game, "plan"), json={"round": 1, "cards": ["KH"]}))
    elif mover == "auto":
        ok(ben.act(game, "autoplay", mode="forced"))
    else:
        clock.advance(seconds=61)
    work()
    last = own_moves(ben, game, 1)[-1]
    assert last["card"] == "KH"
    judged = [each["seq"] for each in reviewed(ben, game)["decisions"]]
    assert judged == by_hand + [last["seq"]] * counts


def test_the_cards_that_a_bot_gets_after_a_forfeit_are_not_the_players_luck(ana, ben):
    game = seat_all([ana, ben], bots=["easy"], rules=SHORT_RULES, max_rounds=2)
    ok(ben.act(game, "resign"))
    while work() + 1 and (view := ana.view(game))["status"] == "active":
        ana.move(game, **sensible(view))
    review = reviewed(ben, game)
    [only] = review["rounds"]
    assert [each["seq"] for each in only["chances"]] == [game["version"]]
    assert (review["luck"], review["draw_luck"]) == (only["deal_luck"], 0)


def test_a_game_that_ended_before_its_deal_has_an_empty_review(clock, ana, searches):
    game = ana.create()
    clock.advance(days=14)
    work()
    review = reviewed(ana, game)
    assert (review["rounds"], review["decisions"], review["luck"]) == ([], [], 0)
    assert searches.asked == []


@pytest.mark.parametrize("call", ["GET review", "POST review", "POST practice"])
def test_only_a_player_of_a_game_that_is_over_is_served(ana, ben, cat, call):
    method, route = call.split()

    def ask(player, game):
        return (player.ask if method == "GET" else player.act)(game, route)

    refused(ask(ana, ana.create()), 409, "game_not_over")
    # The others play on, and the deals are still secret.
    refused(ask(ana, resigned([ana, ben, cat], decks=[])), 409, "game_not_over")
    refused(ask(cat, resigned([ana, ben])), 403, "not_seated")
    refused(ask(cat, resigned([ana, ben], visibility="private")), 404, "not_found")
    refused(ask(cat, uuid4()), 404, "not_found")
    assert not Review.objects.exists()


def test_it_is_done_once_however_often_it_is_asked_for(ana, ben, searches):
    game = resigned([ana, ben])
    for key in (None, "one", "one"):
        ok(ana.act(game, "review", key), 202)
    review = reviewed(ana, game)
    assert ok(ana.act(game, "review"), 202) == review
    assert (judge_all(), len(searches.asked)) == (0, 1)


def test_new_reviews_have_a_rate_and_waiting_ones_a_cap(settings, ana, ben):
    settings.RATE_LIMITS, settings.LIMITS = True, "review=2/1h, queued_reviews=1"
    first, second, third = (resigned([ana, ben]) for _ in range(3))
    ok(ana.act(first, "review"), 202)
    refused(ana.act(second, "review"), 409, "too_many_reviews")
    reviewed(ana, first)
    reviewed(ana, second)
    refused(ana.act(third, "review"), 429, "rate_limited")
    ok(ana.act(first, "review"), 202)
    ok(ben.act(third, "review"), 202)


def test_reviews_are_exported_and_go_with_their_account(ana, ben):
    game = resigned([ana, ben])
    reviewed(ana, game)
    ok(ben.act(game, "review"), 202)
    [exported] = ok(ana.get("me/export/"))["reviews"]
    assert (exported["game"], exported["ready"]) == (game["id"], True)
    ok(ana.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    assert Review.objects.get().user == ben.user
    assert reviewed(ben, game)["rounds"]


def test_a_review_goes_with_its_game(clock, ana, ben):
    ok(ana.act(resigned([ana, ben]), "review"), 202)
    assert sum(retention.delete(clock.now + timedelta(seconds=1))) == 1
    assert not Review.objects.exists()


def test_moderators_and_the_operator_see_how_far_reviews_are(ana, ben, mod):
    game = resigned([ana, ben])
    assert "Reviews" not in mod.read(game_page(game))
    reviewed(ana, game)
    ok(ben.act(game, "review"), 202)
    assert "Reviews ana: ready, ben: waiting" in mod.read(game_page(game))
    [gauge] = ReviewGauges().collect()
    assert gauge.samples[0].value == 1
    Review.objects.update(due_at=None)
    assert "ana: ready, ben: failed" in mod.read(game_page(game))
