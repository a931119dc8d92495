import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.engine.test_sample_game import MOVES
from tests.support.decks import QUICK, QUICK_POINTS, stacked, win_quickly
from tests.support.players import address, ok, refused, seat_all, sensible
from tests.support.rows import game_rows


def test_the_rule_sheets_sample_game(sample, ana, ben, cat, dan):
    players = [ana, ben, cat, dan]
    assert (sample["round"]["top_card"], sample["round"]["stock"]) == ("10S", 23)
    for seat, text, effect, suit, next_seat in MOVES:
        card, _, named = text.partition(" ")
        made = players[seat].move(sample, "play", card, suit=named or None)
        [entry] = made["entries"]
        if penalty := effect.get("penalty"):
            effect = {"penalty": penalty | {"cards": None}}
        assert entry == {
            **{"seq": made["game"]["version"], "at": entry["at"], "type": "play", "round": 1},
            **{"seat": seat, "card": card, "suit": suit, "by": "player", **effect},
        }
        table = made["game"]["round"]
        assert (table["top_card"], table["suit"], table["turn"]) == (card, suit, next_seat)
    assert table["direction"] == "counterclockwise"
    assert dan.view(sample)["you"]["hand"] == ["7H", "9C", "KC", "4D", "6D", "JD"]


def test_legal_moves_list_an_eight_once_for_each_suit_that_it_may_name(ana, ben):
    game = seat_all([ana, ben], decks=[stacked("| 9S 8S 8H KD 2C 3C 4C", "10S")])
    named = [
        {"action": "play", "card": "8S", "suit": suit}
        for suit in ("clubs", "diamonds", "hearts", "spades")
    ]
    assert ben.view(game)["you"]["legal_moves"] == [
        {"action": "play", "card": "9S"},
        *named,
        {"action": "play", "card": "8H"},
        {"action": "draw"},
    ]
    assert ana.view(game)["you"]["legal_moves"] == []


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ({"action": "play", "card": "AS"}, 422, "card_not_in_hand"),
        ({"action": "play", "card": "2S"}, 422, "card_not_in_hand"),
        ({"action": "play", "card": "5H", "suit": "spades"}, 422, "card_not_playable"),
        ({"action": "play", "card": "9S", "suit": "hearts"}, 422, "suit_not_allowed"),
        ({"action": "pass"}, 422, "stock_not_empty"),
        ({"action": "play", "card": "AS", "version": 4}, 409, "stale_version"),
        ({"action": "draw", "version": 6}, 409, "stale_version"),
        ({"action": "play"}, 400, "invalid"),
        ({"action": "draw", "card": "9S"}, 400, "invalid"),
        ({"action": "pass", "suit": "clubs"}, 400, "invalid"),
        ({"action": "play", "card": "1S"}, 400, "invalid"),
        ({}, 400, "invalid"),
    ],
)
def test_a_refused_move_changes_nothing_and_uses_up_no_key(sample, ben, body, status, code):
    before = game_rows()
    refused(ben.act(sample, "moves", key="k", **body), status, code)
    assert game_rows() == before
    ben.move(sample, "play", "9S", key="k", version=5)


def test_checks_run_in_their_order(ana, ben, cat, dan):
    wrong = {"action": "play", "card": "AS", "version": 1}
    game = ana.create(players=3, invite=["ben", "cat"], decks=[stacked("AS | |", "10S")])
    refused(dan.act(game, "moves", action="fly"), 400, "invalid")
    refused(dan.act(game, "moves", **wrong), 404, "not_found")
    refused(ben.act(game, "moves", **wrong), 403, "not_seated")
    refused(ana.act(game, "moves", **wrong), 409, "game_not_active")
    ben.join(game)
    cat.join(game)
    ok(cat.act(game, "resign"))
    refused(cat.act(game, "moves", **wrong), 403, "forfeited")
    refused(ana.act(game, "moves", **wrong), 409, "stale_version")
    refused(ana.act(game, "moves", action="play", card="2C"), 409, "not_your_turn")
    ok(ana.act(game, "resign"))
    refused(cat.act(game, "moves", **wrong), 409, "game_not_active")


@pytest.mark.parametrize(
    "body",
    [
        {"action": " Play ", "card": " ts "},
        {"action": "PLAY", "card": "10♠", "suit": "Spade"},
        {"action": "play", "card": "T♠\ufe0f", "suit": "S", "version": None},
    ],
)
def test_a_move_as_people_type_it(ana, ben, body):
    game = seat_all([ana, ben], decks=[stacked("| 10S", "9S")])
    assert ok(ben.act(game, "moves", **body), 201)["game"]["round"]["top_card"] == "10S"


def test_going_out_scores_and_deals_the_next_round(ana, ben):
    made = win_quickly([ana, ben], seat_all([ana, ben], decks=[QUICK]))
    assert [entry["type"] for entry in made["entries"]] == ["play", "round_end", "deal"]
    view = ben.view(made["game"])
    assert view == made["game"]
    assert view["last_round"] == {
        **{"number": 1, "winner": 1, "points": QUICK_POINTS, "blocked": False},
        "hands": [["5C", "6C", "7C", "9C", "8D"], []],
    }
    assert [seat["score"] for seat in view["seats"]] == [0, QUICK_POINTS]
    assert (view["round"]["number"], view["round"]["dealer"], view["round"]["turn"]) == (2, 1, 0)


def test_reaching_the_target_ends_the_game(ana, ben):
    game = seat_all([ana, ben], decks=[QUICK], rules={"target_score": QUICK_POINTS})
    view = win_quickly([ana, ben], game)["game"]
    assert view == ben.view(game)
    assert (view["status"], view["winner"], view["end_reason"]) == ("finished", 1, "target_score")
    assert [seat["rank"] for seat in view["seats"]] == [2, 1]
    assert view["round"] is None


def test_drawing_keeps_the_clock_and_a_new_turn_restarts_it(clock, ana, ben):
    game = seat_all([ana, ben], decks=[stacked("| QS", "9S", "3H 4S")])
    clock.advance(hours=1)
    assert ben.move(game, "draw")["game"]["round"]["deadline"] == game["round"]["deadline"]
    again = ben.move(game, "play", "QS")["game"]["round"]
    assert again["turn"] == 1
    assert again["deadline"] > game["round"]["deadline"]


@pytest.mark.django_db(transaction=True)
def test_a_move_costs_the_same_statements_however_long_the_game(ana, ben):
    players, rng = [ana, ben], random.Random(0)
    view = seat_all(players, rules={"target_score": 1000})
    while view["round"]["number"] < 4:
        player = players[view["round"]["turn"]]
        body = sensible(player.view(view), rng) | {"version": view["version"]}
        with CaptureQueriesContext(connection) as queries:
            made = ok(player.post(address(view, "moves"), f"k{view['version']}", **body), 201)
        view = made["game"]
        if len(made["entries"]) == 1 or connection.vendor == "postgresql":
            entry = made["entries"][0]
            hands = (entry["type"] != "pass") + ("penalty" in entry)
            # At most the token, the game, and the commit. SQLite takes the commit in parts: BEGIN,
            # log, game, round, each hand that changed, receipt, COMMIT.
            assert len(queries) <= (3 if connection.vendor == "postgresql" else 8 + hands)


def test_a_move_that_was_valid_before_is_still_checked_for_its_version(sample, ben):
    version = ben.move(sample, "draw", version=sample["version"])["game"]["version"]
    refused(ben.act(sample, "moves", action="draw", card=None, version=0), 409, "stale_version")
    for wrong in (-1, 2**31, "soon", [version]):
        reply = ben.act(sample, "moves", action="draw", card=None, version=wrong)
        assert list(refused(reply, 400, "invalid")["errors"]) == ["version"]
    ben.move(sample, "draw", version=version)
