"""`GET games/{id}/hint/`."""

import pytest

from tests.review.steps import cards_in, resigned
from tests.support.clock import work
from tests.support.decks import QUICK, stacked
from tests.support.players import ok, refused, seat_all

pytestmark = pytest.mark.usefixtures("searches")
HAND = "9S 5H KS 3D 4D 6D 7D"


def against_a_bot(player, hand=HAND, hidden="3C 4C 6C 7C 9C 10C", stock=""):
    """The bot has played the 5S."""
    deck = stacked(f"{hand} | 5S {hidden}", "JS", stock)
    game = player.create(players=2, bots=["medium"], decks=[deck])
    work()
    return player.view(game)


def test_a_hint_is_a_legal_move_and_changes_nothing(ana):
    game = against_a_bot(ana)
    assert ok(ana.ask(game, "hint"))["move"] in game["you"]["legal_moves"]
    assert ana.view(game) == game


def test_a_hint_knows_no_hidden_card(ana, searches):
    games = against_a_bot(ana), against_a_bot(ana, hidden="2H 3H 4H 6H AC KC", stock="8S 8H")
    one, other = (ok(ana.ask(game, "hint")) for game in games)
    assert one == other
    assert cards_in(searches.asked) == {*HAND.split(), "JS", "5S"}


def test_the_only_move_needs_no_search(ana, searches):
    game = against_a_bot(ana, hand="9H KH JH 3D 4D 6D 7D")
    assert ok(ana.ask(game, "hint"))["move"] == {"action": "draw"}
    assert searches.asked == []


def test_there_is_none_off_ones_turn(ana):
    ended, bots_turn = against_a_bot(ana), ana.create(players=2, bots=["easy"])
    ok(ana.act(ended, "resign"))
    for game in (bots_turn, ended, ana.create()):
        assert "your turn" in refused(ana.ask(game, "hint"), 403, "hint_not_allowed")["detail"]


def test_there_is_none_at_a_table_with_another_account(ana, ben, cat):
    forfeited = resigned([ana, ben], bots=["easy"], decks=[])
    for game in (seat_all([ana, ben], decks=[QUICK]), forfeited):
        assert ben.view(game)["you"]["your_turn"]
        refused(ben.ask(game, "hint"), 403, "hint_not_allowed")


def test_there_is_none_for_an_onlooker(ana, ben):
    refused(ben.ask(against_a_bot(ana), "hint"), 403, "hint_not_allowed")
    refused(ben.ask(ana.create(visibility="private"), "hint"), 404, "not_found")


def test_hints_have_a_rate_that_refusals_do_not_spend(settings, ana):
    settings.RATE_LIMITS, settings.LIMITS = True, "hint=1/1h"
    game = against_a_bot(ana)
    refused(ana.ask(ana.create(), "hint"), 403, "hint_not_allowed")
    ok(ana.ask(game, "hint"))
    refused(ana.ask(game, "hint"), 429, "rate_limited")


def test_a_search_that_fails_is_logged_and_may_be_tried_again(ana, searches, caplog):
    game, searches.broken = against_a_bot(ana), True
    refused(reply := ana.ask(game, "hint"), 503, "unavailable")
    assert reply.headers["retry-after"]
    assert "It is broken." in caplog.text
