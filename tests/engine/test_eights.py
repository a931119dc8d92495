import pytest

from games.engine.rules import Eights
from tests.engine.positions import after, offered, position, refusal

NAMING = ["8H clubs", "8H diamonds", "8H hearts", "8H spades", "pass"]


@pytest.mark.parametrize("eights", list(Eights))
@pytest.mark.parametrize(("top", "suit"), [("5H", None), ("8S", "clubs"), ("8S", "hearts")])
def test_an_eight_that_matches_may_name_any_suit(eights, top, suit):
    game = position("8H 4D | KC", top, suit=suit, eights=eights)
    assert offered(game) == NAMING
    assert after(game, "8H diamonds")[0].round.suit == "diamonds"
    assert after(game, "8H")[0].round.suit == "hearts"


def test_only_if_matching_refuses_an_eight_that_does_not_match():
    game = position("8H 4D | KC", "5S", eights=Eights.ONLY_IF_MATCHING)
    assert offered(game) == ["pass"]
    assert refusal(game, "8H") == "card_not_playable"


def test_suit_if_matching_takes_it_but_with_its_own_suit():
    game = position("8H 4D | KC", "5S", eights=Eights.SUIT_IF_MATCHING)
    assert offered(game) == ["8H", "pass"]
    assert after(game, "8H")[0].round.suit == "hearts"
    assert after(game, "8H hearts") == after(game, "8H")
    assert refusal(game, "8H spades") == "suit_not_allowed"


def test_anytime_lets_it_name_a_suit():
    game = position("8H 4D | KC", "5S", eights=Eights.ANYTIME)
    assert offered(game) == NAMING
    assert after(game, "8H clubs")[0].round.suit == "clubs"
