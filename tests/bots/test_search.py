"""The search's guesses and values, and the expert that plays by them."""

import random

import numpy as np
import pytest

from games.bots import expert
from games.bots.levels import Level
from games.bots.search.deals import deal, position
from games.bots.search.goals import round_won
from games.bots.search.masks import ALL, mask
from games.bots.search.values import estimate, outcomes
from games.bots.simulation import player
from games.bots.table import Player, play
from games.engine.legality import plays
from games.engine.rules import Rules, Scoring
from games.engine.sight import seat_view
from tests.bots.moments import lived
from tests.bots.tables import any_table, endgame
from tests.engine.positions import move
from tests.support.postgres import sqlite_run

EASY = player(Level.EASY)


def position_after(moments, face_down=()):
    _, view, turn = moments[-1]
    return position(view, [moment.entry for moment in moments], turn, face_down)


def test_every_guess_shares_out_the_unseen_cards_as_the_table_shows():
    rng, dice = random.Random(1), np.random.default_rng(1)
    for number in range(40):
        rules, players = any_table(rng)
        moments = lived(rules, [EASY] * players, number)
        for count in rng.sample(range(1, len(moments) + 1), 3):
            view = moments[count - 1].view
            face_down = view.hand[: rng.choice([0, 2])]
            hands, stocks = deal(position_after(moments[:count], face_down), 20, dice)
            assert (view.card_counts == np.bitwise_count(hands).T).all()
            assert (np.bitwise_count(stocks) == view.stock).all()
            assert (np.bitwise_or.reduce(hands) | stocks == ALL ^ mask(view.discards)).all()
            known = mask(view.hand[len(face_down) :])
            assert (hands[view.seat] & known == known).all()


def test_a_rival_who_had_to_draw_is_guessed_to_hold_only_the_card_that_they_found():
    moments = lived(Rules(), [EASY] * 4, "draws")
    count = next(n for n, (entry, *_) in enumerate(moments) if entry["type"] == "draw") + 1
    entry, view, turn = moments[count - 1]
    assert entry["seat"] == turn != view.seat
    playable = mask(plays(view.rules.eights, view.discards[-1].rank, view.suit))
    hands, _ = deal(position_after(moments[:count]), 200, np.random.default_rng(1))
    assert (np.bitwise_count(hands[turn] & playable) == 1).all()


def test_a_value_is_the_true_chance_within_its_margin():
    # After the 9S the rival goes out if theirs is the KS, and otherwise draws it and loses.
    view = seat_view(endgame("9S 4S | KS", "5S", stock="3D"), 0)
    found = outcomes(position(view, ()), [move("9S")], round_won, 4000, np.random.default_rng(1))
    value, margin = estimate(found[0])
    assert margin == pytest.approx(1.96 * 0.5 / 4000**0.5, rel=0.01)
    assert abs(value - 0.5) < margin


@sqlite_run
def test_the_expert_plays_legally_to_the_end_under_any_rules(monkeypatch):
    monkeypatch.setattr(expert, "HEATS", (1,))
    rng = random.Random(3)

    def checked(view, seen, rng):
        made = expert.choose(view, seen, rng)
        assert made in view.legal_moves
        return made

    for number in range(6):
        rules, players = any_table(rng)
        *_, (game, _) = play(rules, [Player(checked, True), *[EASY] * (players - 1)], str(number))
        assert game.end_reason == "target_score"


def chosen(game):
    return expert.choose(seat_view(game, 0), (), random.Random(1))


def test_the_expert_finds_the_order_in_which_its_cards_go_out():
    assert chosen(endgame("9S QS QH 9H | KS", "5S", stock="KD 3C")) == move("QS")


def test_the_expert_plays_for_the_game_and_not_for_the_round():
    """Going out would end the game with another seat on the lowest score."""

    def made(scores):
        rules = {"scores": scores, "scoring": Scoring.LOWEST_WINS}
        return chosen(endgame("AS | KC | KD QD JD", "5S", stock="2H 3H 4H 6H 7H 9H 9S", **rules))

    assert made((0, 0, 99)) == move("AS")
    assert made((30, 10, 99)) == move("draw")
