"""Each sentence of the house rules, in a position worked by hand."""

import hmac

import pytest

from games.engine.autoplay import forced_move
from games.engine.cards import DECK, cards
from games.engine.fairness import FairShuffle
from games.engine.game import apply, ranks, start
from games.engine.log import write
from games.engine.rules import PRESETS, Rules, conflict, most_players, read_rules
from tests.engine.positions import after, hand, move, offered, position, refusal, unshuffled


def logged(events):
    return write(events[0]).fields


def with_round(game, under="", **fields):
    """The position with cards under the top one, and other fields of its round."""
    discards = cards(under) + game.round.discards
    return game._replace(round=game.round._replace(discards=discards, **fields))


class TestHandSize:
    def test_each_seat_gets_that_many_and_the_next_card_is_the_starter(self):
        game, _ = start(Rules(hand_size=3), 2, frozenset(), unshuffled)
        assert (hand(game, 1), hand(game, 0)) == ("AC 3C 5C", "2C 4C 6C")
        assert (game.round.top_card, len(game.round.stock)) == ("7C", 45)

    def test_it_holds_in_later_rounds(self):
        game, _ = after(position("4S | KC", "5S", hand_size=4), "4S")
        assert (game.round.number, hand(game, 0)) == (2, "AC 3C 5C 7C")

    @pytest.mark.parametrize(
        ("size", "most"), [(3, 8), (4, 8), (5, 8), (6, 7), (7, 6), (8, 5), (9, 4), (10, 4)]
    )
    def test_at_most_44_cards_are_dealt(self, size, most):
        rules = Rules(hand_size=size)
        assert (most_players(rules), conflict(rules, most)) == (most, None)
        if most < 8:
            with pytest.raises(ValueError, match="At most 44"):
                start(rules, most + 1, frozenset(), unshuffled)


class TestTakeAndMiss:
    def test_the_next_player_takes_two_and_is_skipped(self):
        table = position("2S 4D | KC | 9H", "5S", stock="3H 9S 6C", penalty="take_and_miss")
        game, events = after(table, "2S")
        assert (hand(game, 1), game.round.turn) == ("KC 3H 9S", 2)
        penalty = {"seat": 1, "count": 2, "cards": ["3H", "9S"]}
        assert logged(events) == {"card": "2S", "suit": "spades", "skipped": 1, "penalty": penalty}

    @pytest.mark.parametrize(("stock", "held"), [("3H", "KC 3H"), ("", "KC")])
    def test_or_as_many_as_can_be_had(self, stock, held):
        table = position("2S 4D | KC | 9H", "5S", stock=stock, penalty="take_and_miss")
        game, events = after(table, "2S")
        assert (hand(game, 1), game.round.turn, logged(events)["skipped"]) == (held, 2, 1)
        assert ("penalty" in logged(events)) is bool(stock)

    @pytest.mark.parametrize("penalty", ["take_and_miss", "stack"])
    def test_penalty_matters_only_with_draw_two(self, penalty):
        table = position("2S 4D | KC | 9H", "5S", stock="3H", penalty=penalty, draw_two=False)
        game, events = after(table, "2S")
        assert (game.round.turn, game.round.owed) == (1, 0)
        assert logged(events) == {"card": "2S", "suit": "spades"}


class TestStack:
    def table(self, stock="3H 9S 6C 7C 10C", **rules):
        return position("2S 4D | 2H 8S KS | 9H JD", "5S", stock=stock, penalty="stack", **rules)

    def test_a_two_adds_to_what_is_owed_and_nobody_takes_anything(self):
        game, events = after(self.table(), "2S")
        assert (game.round.owed, game.round.turn, len(game.round.stock)) == (2, 1, 5)
        assert logged(events) == {"card": "2S", "suit": "spades"}
        assert after(game, "2H")[0].round.owed == 4

    def test_only_a_two_may_be_played_and_not_even_an_eight(self):
        game, _ = after(self.table(eights="anytime"), "2S")
        assert offered(game) == ["2H", "draw"]
        assert refusal(game, "8S") == refusal(game, "KS") == "card_not_playable"
        assert (refusal(game, "2D"), refusal(game, "pass")) == (
            "card_not_in_hand",
            "stock_not_empty",
        )

    @pytest.mark.parametrize("draw", ["until_playable", "once_and_pass", "once_and_play"])
    def test_a_draw_takes_the_debt_clears_it_and_ends_the_turn(self, draw):
        game, _ = after(self.table(draw=draw), "2S", "2H", "draw")
        assert hand(game, 2) == "9H JD 3H 9S 6C 7C"
        assert (game.round.owed, game.round.drawn, game.round.turn) == (0, False, 0)

    def test_or_as_much_as_can_be_had(self):
        game, _ = after(self.table("3H"), "2S", "2H", "draw")
        assert (hand(game, 2), game.round.owed, game.round.turn) == ("9H JD 3H", 0, 0)

    def test_with_no_card_to_be_had_a_pass_clears_it_and_does_not_count(self):
        game, _ = after(self.table(""), "2S")
        assert (offered(game), refusal(game, "draw")) == (["2H", "pass"], "stock_empty")
        game, _ = after(game, "pass")
        assert (game.round.owed, game.round.turn) == (0, 2)
        game, _ = after(game, "pass", "pass")
        assert game.round.number == 1
        assert after(game, "pass")[1][1].blocked

    def test_autoplay_answers_with_a_lone_two_and_else_draws(self):
        game, _ = after(self.table(), "2S")
        assert forced_move(game) == move("2H hearts")
        assert forced_move(after(game, "2H")[0]) == move("draw")


@pytest.mark.parametrize(
    ("penalty", "owed", "left"),
    [
        ("take_and_play", 0, "KC 3H 9S"),
        ("take_and_miss", 0, "KC 3H 9S"),
        ("stack", 2, "KC 3H 9S 6C 7C"),
    ],
)
def test_a_two_that_ends_the_round_has_all_taken_at_once_and_skips_nobody(penalty, owed, left):
    table = position("2S | KC | 9H", "2D", stock="3H 9S 6C 7C 10C", penalty=penalty)
    _, events = after(with_round(table, owed=owed), "2S")
    assert events[1].hands[1] == cards(left)
    assert (logged(events)["penalty"]["count"], "skipped" in logged(events)) == (owed + 2, False)


class TestOnceAndPlay:
    def drew(self, stock):
        return after(position("4S 4D | KC", "5S", stock=stock, draw="once_and_play"), "draw")[0]

    def test_a_card_that_cannot_be_played_ends_the_turn(self):
        game = self.drew("3H 9S")
        assert (hand(game, 0), game.round.turn, game.round.drawn) == ("4S 4D 3H", 1, False)

    def test_otherwise_the_player_plays_that_card_or_passes(self):
        game = self.drew("9S 3H")
        assert (game.round.turn, game.round.drawn, offered(game)) == (0, True, ["9S", "pass"])
        for text in ("9S", "pass"):
            round_ = after(game, text)[0].round
            assert (round_.turn, round_.drawn) == (1, False)

    @pytest.mark.parametrize("stock", ["9S 3H", "9S"])
    def test_another_card_and_another_draw_are_refused(self, stock):
        assert refusal(self.drew(stock), "4S") == "card_not_playable"
        assert refusal(self.drew(stock), "draw") == "already_drawn"

    def test_that_pass_does_not_count_towards_a_blocked_round(self):
        game, _ = after(self.drew("9S"), "pass", "pass")
        assert game.round.number == 1
        assert after(game, "pass")[1][1].blocked

    def test_autoplay_plays_the_drawn_card_unless_it_is_an_eight(self):
        assert forced_move(self.drew("9S")) == move("9S spades")
        assert forced_move(self.drew("8S")) is None


class TestReshuffle:
    """`after` shuffles into the order of a new deck: clubs, diamonds, hearts, spades."""

    def table(self, stock="", under="9S 3H KD", **rules):
        game = position("2S 4D | KC", "5S", stock=stock, reshuffle=True, **rules)
        return with_round(game, under)

    def test_the_discards_under_the_top_card_become_the_stock(self):
        game, events = after(self.table(draw="once_and_pass"), "draw")
        assert logged(events) == {"count": 1, "cards": ["KD"], "reshuffled": True}
        assert (game.round.stock, game.round.discards) == (cards("3H 9S"), cards("5S"))
        assert game.round.reshuffles == 1

    def test_the_taking_goes_on(self):
        game, _ = after(self.table("JC"), "draw")
        assert (hand(game, 0), game.round.turn) == ("2S 4D JC KD 3H 9S", 0)

    @pytest.mark.parametrize("first", ["draw", "2S"])
    def test_not_until_a_card_is_to_be_taken(self, first):
        game, events = after(self.table("JC JS"), first)
        assert (game.round.stock, game.round.reshuffles) == ((), 0)
        assert "reshuffled" not in logged(events)

    def test_the_stock_is_empty_only_when_no_card_can_be_had(self):
        assert (offered(self.table()), refusal(self.table(), "pass")) == (
            ["2S", "draw"],
            "stock_not_empty",
        )
        bare = self.table(under="")
        assert (offered(bare), refusal(bare, "draw")) == (["2S", "pass"], "stock_empty")

    def test_at_most_ten_times_in_a_round(self):
        assert after(with_round(self.table(), reshuffles=9), "draw")[0].round.reshuffles == 10
        spent = with_round(self.table(), reshuffles=10)
        assert refusal(spent, "draw") == "stock_empty"
        assert "penalty" not in logged(after(spent, "2S")[1])
        assert after(spent, "pass", "pass")[0].round.reshuffles == 0  # The next round.

    def test_a_two_is_on_the_pile_before_its_cards_are_taken(self):
        game, events = after(self.table("JC", under=""), "2S")
        assert (hand(game, 1), game.round.discards) == ("KC JC 5S", cards("2S"))
        assert logged(events)["reshuffled"] is True

    def test_a_named_suit_stays(self):
        table = with_round(position("4D | KC", "8S", suit="hearts", reshuffle=True), "9S 3H KD")
        game, _ = after(table, "draw")
        assert (hand(game, 0), game.round.suit) == ("4D KD 3H", "hearts")

    @pytest.mark.parametrize("preset", [[], [DECK] * 10])
    def test_the_order_follows_from_the_secret_also_in_a_practice_game(self, preset):
        pile = "9S 3H KD AC 10D QH 7C 6S"
        table = with_round(self.table(under=pile, draw="once_and_pass"), number=3, reshuffles=1)
        game, (drew,) = apply(table, 0, move("draw"), FairShuffle(b"key", ["a", "b"], preset))
        assert [*drew.cards, *game.round.stock] == sorted(
            pile.split(), key=lambda card: hmac.digest(b"key", f"a,b|3|2|{card}".encode(), "sha256")
        )


class TestRanks:
    def turn_after(self, card, **rules):
        hands = "JS 7S QS AS | KC | 9H | 4D"
        game, _ = after(position(hands, "5S", skip_rank="J", reverse_rank="7", **rules), card)
        return game.round.turn

    def test_they_take_the_place_of_queen_and_ace(self):
        assert [self.turn_after(card) for card in ("JS", "7S", "QS", "AS")] == [2, 3, 1, 1]

    def test_skip_and_reverse_still_switch_them_off(self):
        assert self.turn_after("JS", skip=False) == self.turn_after("7S", reverse=False) == 1

    def test_points_stay_as_they_are(self):
        _, events = after(position("4S | 7C AH QH", "5S", skip_rank="A", reverse_rank="7"), "4S")
        assert events[1].points == 18


class TestLowestWins:
    def table(self, hands, **more):
        return position(hands, "5S", scoring="lowest_wins", **more)

    def test_each_seat_adds_its_own_hand_and_the_rounds_result_is_as_ever(self):
        game, events = after(self.table("4S | KC 3D | 8H", scores=(5, 0, 1)), "4S")
        assert game.scores == (5, 13, 51)
        assert (events[1].winner, events[1].points) == (0, 63)

    def test_also_after_a_blocked_round_with_no_winner(self):
        game, events = after(self.table("4D | 4H | KC"), "pass", "pass", "pass")
        assert (game.scores, events[1].winner, events[1].points) == ((4, 4, 10), None, 0)

    def test_the_game_ends_when_any_seat_reaches_the_target_and_lower_ranks_higher(self):
        game, events = after(self.table("4S | KC | 3D | AH", scores=(40, 90, 20, 39)), "4S")
        assert (game.scores, ranks(game)) == ((40, 100, 23, 40), (2, 4, 1, 2))
        assert events[-1] == (2, "target_score")

    def test_a_forfeited_seat_is_last_however_low_its_score(self):
        assert ranks(self.table("4S | KC | 3D", scores=(0, 9, 5))._replace(forfeits=(0,))) == (
            3,
            2,
            1,
        )


def test_the_presets():
    easy_going = {"hand_size": 5, "eights": "anytime", "reshuffle": True}
    family = {"draw": "once_and_play", "penalty": "stack", "scoring": "lowest_wins"}
    plain = dict.fromkeys(("draw_two", "skip", "reverse"), False)
    wanted = {"standard": {}, "family": easy_going | family, "plain": easy_going | plain}
    assert {name: read_rules(options) for name, options in wanted.items()} == PRESETS
