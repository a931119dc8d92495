"""The search states the rules a second time. Each of its moves is held to the engine's."""

import random
from collections import Counter

import numpy as np
import pytest

from games.bots.search import goals, masks, playouts, values
from games.bots.search.masks import NO_CARD, PLACE, mask
from games.bots.search.tables import Tables
from games.bots.table import shuffler
from games.engine.cards import DECK, SUITS, cards, points
from games.engine.game import Game, apply, ranks
from games.engine.legality import plays
from games.engine.moves import Action, Move
from games.engine.round import deal, make_move, result
from games.engine.rules import MAX_RESHUFFLES
from games.engine.sight import seat_view
from tests.bots.tables import any_table

STATE = ("stock", "discards", "turn", "top", "face", "passes", "owed", "reshuffles", "only")
AT = {PLACE[card]: card for card in DECK}


def lay_out(game, copies, dice):
    round_ = game.round
    hands = np.array([[mask(hand)] * copies for hand in round_.hands], np.uint64)
    stocks = np.full(copies, mask(round_.stock), np.uint64)
    return Tables(seat_view(game, round_.turn), round_.turn, hands, stocks, dice)


def follow(game, move, tables, row):
    """The engine's game after a move, with its stock in the order that the table's draw implies."""
    round_, held = game.round, int(np.bitwise_or.reduce(tables.hands[:, row]))
    playable = plays(game.rules.eights, round_.top_card.rank, round_.suit)

    def depth(card):
        return not held >> PLACE[card] & 1, card in playable

    stacked = round_._replace(stock=tuple(sorted(round_.stock, key=depth)))
    after, _ = make_move(game.rules, stacked, move, lambda _: tuple(sorted(DECK, key=depth)))
    return game._replace(round=after)


def assert_same(game, tables, row):
    round_ = game.round
    assert tables.hands[:, row].tolist() == [mask(hand) for hand in round_.hands]
    assert (tables.only[row] == 0) == round_.over
    if round_.over:
        return
    wanted = lay_out(game, 1, None)
    for name in STATE:
        assert getattr(tables, name)[row] == getattr(wanted, name)[0], name
    legal = seat_view(game, round_.turn).legal_moves
    options = tables.options(tables.hands.take(tables.cells(tables.turn)))
    assert options[row] == mask({move.card for move in legal if move.card})


def first_round(rng):
    rules, players = any_table(rng)
    round_ = deal(1, players, shuffler(rng.random())(1), rules.hand_size)
    reshuffles = rng.choice([0, MAX_RESHUFFLES - 1]) * rules.reshuffle
    return Game(rules, round_._replace(reshuffles=reshuffles), (0,) * players, frozenset())


@pytest.mark.parametrize("seed", range(4))
def test_every_legal_move_does_what_the_engine_does_under_any_rules(seed):
    rng, dice = random.Random(seed), np.random.default_rng(seed)
    for _ in range(15):
        game = first_round(rng)
        while not game.round.over:
            legal = seat_view(game, game.round.turn).legal_moves
            tables = lay_out(game, len(legal), dice)
            values.make(tables, legal)
            after = [follow(game, move, tables, row) for row, move in enumerate(legal)]
            for row, each in enumerate(after):
                assert_same(each, tables, row)
            game = rng.choice(after if rng.random() < 0.3 else after[:-1] or after)


def test_playouts_choose_only_moves_that_the_engine_takes():
    rng, dice = random.Random(1), np.random.default_rng(1)
    for _ in range(25):
        games = [first_round(rng)] * 3
        tables = lay_out(games[0], 3, dice)
        careful = dice.random(tables.hands.shape) < 0.5
        while going := [row for row, game in enumerate(games) if not game.round.over]:
            legal = {row: seat_view(games[row], games[row].round.turn).legal_moves for row in going}
            stuck = [row for row in going if len(legal[row]) == 1]
            tables.hold_back(np.array(stuck, int))
            for row in stuck:
                games[row] = follow(games[row], legal[row][0], tables, row)
            chosen, faces = playouts.choose(tables, careful)
            tables.play(chosen, faces)
            for row in going:
                if chosen[row] != NO_CARD:
                    move = Move(Action.PLAY, AT[chosen[row]], SUITS[faces[row] // masks.LANE])
                    games[row] = follow(games[row], move, tables, row)
                assert_same(games[row], tables, row)


def test_a_round_is_scored_as_the_engine_scores_it():
    rng, outcomes = random.Random(2), Counter()
    for _ in range(60):
        game = first_round(rng)
        before = game._replace(scores=tuple(rng.randrange(100) for _ in game.scores))
        game = before = before._replace(rules=game.rules._replace(target_score=100))
        while not game.round.over:
            seat = game.round.turn
            legal = seat_view(game, seat).legal_moves
            move = rng.choice(legal[:-1] or legal)
            last, game = game, game._replace(round=make_move(*game[:2], move, lambda _: DECK)[0])
        scored, _ = apply(last, seat, move, lambda _: DECK)
        hands = np.array([[mask(hand)] for hand in game.round.hands], np.uint64)
        assert masks.points(hands).ravel().tolist() == list(map(points, game.round.hands))
        views = [seat_view(before, seat) for seat in range(len(hands))]
        for view in views:
            assert goals.round_won(view, hands)[0] == (result(game.round)[0] == view.seat)
        chances = [goals.game_won(view, hands)[0] for view in views]
        outcomes[bool(scored.end_reason)] += 1
        if scored.end_reason:
            final = ranks(scored)
            assert chances == [rank == 1 and final.count(1) == 1 for rank in final]
        else:
            assert sum(chances) == pytest.approx(1, abs=1e-5)
            assert ranks(scored)[np.argmax(chances)] == 1
    assert min(outcomes[True], outcomes[False]) >= 5


def test_each_card_of_a_set_is_as_likely_to_be_picked():
    hand = cards("AC 2C KC 7D AS 8S KS")
    picked = masks.pick(np.full(70_000, mask(hand), np.uint64), np.random.default_rng(1))
    counts = Counter(picked.tolist())
    assert sorted(counts) == sorted(PLACE[card] for card in hand)
    assert all(abs(count - 10_000) < 400 for count in counts.values())


@pytest.mark.parametrize("wanted", [1, 3, 12])
def test_a_draw_passes_over_as_many_cards_as_in_a_shuffled_stock(wanted):
    stocks = np.full(50_000, mask(DECK[:26]), np.uint64)
    good = np.full_like(stocks, mask(DECK[:wanted]))
    passed = np.bitwise_count(masks.passed_over(stocks, good, np.random.default_rng(1)))
    assert passed.mean() == pytest.approx((26 - wanted) / (wanted + 1), rel=0.04)
    assert (passed == 0).mean() == pytest.approx(wanted / 26, abs=0.02)
