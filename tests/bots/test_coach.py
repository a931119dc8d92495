"""Verdicts on moves, chances and luck."""

from itertools import pairwise

import pytest

from games.bots import coach
from games.bots.levels import Level
from games.bots.simulation import player
from games.bots.table import Player
from games.engine.cards import DECK, cards
from games.engine.moves import DRAW
from games.engine.rules import PRESETS, Draw, Rules
from tests.bots.moments import lived
from tests.engine.positions import move

EASY = player(Level.EASY)
SHORT = Rules(hand_size=3, draw=Draw.ONCE_AND_PASS)


def scripted(*moves):
    """Makes these moves, and then the first that is legal."""
    left = [move(text) for text in moves]
    return Player(lambda view, *_: left.pop(0) if left else view.legal_moves[0], reads_log=False)


def duel(mine, theirs, rest, *moves, rules=SHORT):
    """A round of two in which we have seat 1, and play first. `rest` begins with the starter."""
    dealt = [card for pair in zip(cards(mine), cards(theirs), strict=True) for card in pair]
    named = (*dealt, *cards(rest))
    deck = named + tuple(card for card in DECK if card not in named)
    return lived(rules, [scripted(), scripted(*moves)], "duel", seat=1, deck=deck)


def test_drawing_when_one_could_go_out_is_a_mistake():
    moments = duel("QS QH 4H", "3C 5C 6C", "9S KD", "QS", "QH", "draw")[:4]
    *_, verdict = coach.decisions(moments)
    assert (verdict.seq, verdict.played, verdict.best) == (4, DRAW, move("4H"))
    assert verdict.mistake
    assert verdict.loss > 0.2 > 0.02 > verdict.margin > 0


def test_games_that_differ_only_in_hidden_cards_get_the_same_review():
    first, second = (
        coach.review_round(duel("8S 4S 4H", theirs, rest, "8S clubs")[:2])
        for theirs, rest in [("3C 5C 6C", "9S KD"), ("8D 8H 2D", "9S AH")]
    )
    assert first == second
    assert first.decisions[0].mistake


def test_equal_moves_are_no_mistake_and_the_hint_loses_nothing():
    verdicts = {}
    for card in ("4S", "5S"):
        moments = duel("4S 5S KD", "3C 5C 6C", "9S", card)[:2]
        [verdicts[move(card)]] = coach.decisions(moments)
    assert not any(verdict.mistake for verdict in verdicts.values())
    hinted = verdicts[coach.hint(moments[0].view, [moments[0].entry])]
    assert (hinted.best, hinted.loss) == (hinted.played, 0)


@pytest.mark.parametrize("mover", [{"by": "timeout"}, {"by": "bot"}, {"auto": True}])
def test_moves_that_the_player_did_not_choose_are_not_judged(mover):
    deal, played = duel("8S 4S 4H", "3C 5C 6C", "9S", "4S")[:2]
    assert list(coach.decisions([deal, played._replace(entry=played.entry | mover)])) == []


def test_luck_is_in_the_cards_dealt_and_drawn():
    good, _ = coach.luck(duel("QS QH 8D", "3C 5C 6C", "9S")[:1])
    bad, none = coach.luck(duel("3H 5D 6C", "3C 5C 7C", "9S")[:1])
    assert good > 0.3 > -0.05 > bad
    assert none == 0

    def drawn(stock):
        rules = Rules(hand_size=3)
        return coach.luck(duel("3H 5D 6C", "3C 5C 7C", f"9S {stock}", rules=rules)[:2])[1]

    assert drawn("8S") > 0.05 > -0.05 > drawn("4H 4D 4C 7H 7D KH KD KC JH 3S")


def test_being_fined_two_eights_is_luckier_than_two_odd_cards():
    def fined(stock):
        return coach.luck(duel("4S 5D 6C", "2S 5C 7C", f"9S {stock}")[:3])[1]

    assert fined("8H 8D") > 0.05 > 0 > fined("KH JH")


@pytest.mark.parametrize("preset", ["standard", "family"])
def test_the_chances_follow_a_round_to_its_result(preset, monkeypatch):
    for name in ("LOSS_DEALS", "LUCK_DEALS", "CHANCE_DEALS"):
        monkeypatch.setattr(coach, name, 50)
    monkeypatch.setattr(coach, "HEATS", (1,))
    moments = lived(PRESETS[preset], [EASY] * 3, "chances")
    review = coach.review_round(moments)
    assert [each.seq for each in review.chances] == [each.entry["seq"] for each in moments]
    assert 0 < review.chances[0].chance < 1
    assert review.chances[-1].chance == (not moments[-1].view.hand)
    chosen = [
        after.entry["seq"]
        for before, after in pairwise(moments)
        if before.turn == 0 and len(before.view.legal_moves) > 1
    ]
    assert [each.seq for each in review.decisions] == chosen != []
