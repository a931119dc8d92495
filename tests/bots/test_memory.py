import random

import pytest

from games.bots.features import Features, features
from games.bots.levels import Level, choose
from games.bots.memory import BIT, TWOS, card_set, playable_on, recall
from games.bots.simulation import player
from games.bots.table import Player, as_seen, play
from games.engine.cards import cards
from games.engine.events import Dealt
from games.engine.rules import Draw, Eights, Penalty, Rules
from games.engine.sight import seat_view
from tests.bots.tables import any_table
from tests.engine.positions import after, move, position

SEVEN = "2C 3C 4C 6C 7C 9C 10C"


def watched(game, moves, reader):
    """A seat's view and log after `moves`, from a position in which the others hold seven."""
    seen = [as_seen(Dealt(1, 0, game.round.top_card, game.round.hands), reader)]
    for text in moves:
        game, (event,) = after(game, text)
        seen.append(as_seen(event, reader))
    return seat_view(game, reader), seen


def spades_chance(view, seen):
    return recall(view, seen).chance_stuck(0, playable_on(Eights.SUIT_IF_MATCHING, "5", "spades"))


def test_a_seat_that_drew_and_played_has_none_of_that_suit():
    game = position(f"{SEVEN} | 4S 9H", "5S", stock="3D 4D KS 7D")
    assert spades_chance(*watched(game, [], 1)) < 0.1
    assert spades_chance(*watched(game, ["draw", "KS"], 1)) == 1


def test_a_seat_that_was_bluffing_is_no_longer_believed():
    game = position("KS JS 2C 3C 4C 6C 7C | 4S 9H", "5S")
    assert spades_chance(*watched(game, ["pass", "4S"], 1)) == 1
    assert spades_chance(*watched(game, ["pass", "4S", "KS"], 1)) < 0.5


def test_cards_in_hand_and_on_the_pile_are_ruled_out():
    view, seen = watched(position("KS JS 2C 3C 4C 6C 7C | 4S 9H", "5S"), ["KS"], 1)
    unseen = recall(view, seen).unseen
    assert (unseen.bit_count(), unseen & card_set(cards("KS 5S 4S 9H"))) == (48, 0)
    assert unseen & BIT["JS"]


@pytest.mark.parametrize(("stock", "settles"), [("3D 4D", "draw"), ("", "pass")])
def test_a_debt_that_is_taken_says_nothing_about_the_suit(stock, settles):
    hands = "KS JS 3C 4C 6C 7C 9C | 2S 4S 9H"
    game = position(hands, "5S", stock=stock, turn=1, penalty=Penalty.STACK)
    view, seen = watched(game, ["2S", settles], 1)
    assert spades_chance(view, seen) < 0.15
    assert sum(bool(options & TWOS) for options in recall(view, seen).hands[0]) == len(cards(stock))


def test_a_single_draw_that_ends_the_turn_found_nothing_to_play():
    game = position(f"{SEVEN} | 4S 9H", "5S", stock="3D 4D", draw=Draw.ONCE_AND_PLAY)
    assert spades_chance(*watched(game, ["draw"], 1)) == 1


def test_a_pass_after_a_draw_does_not_deny_the_card_that_was_drawn():
    game = position(f"{SEVEN} | 4S 9H", "5S", stock="8S 4D", draw=Draw.ONCE_AND_PLAY)
    hand = recall(*watched(game, ["draw", "pass"], 1)).hands[0]
    assert [bool(options & BIT["8S"]) for options in hand] == [False] * 7 + [True]


def test_hard_names_the_suit_that_its_rival_drew_on():
    def named(top):
        game = position(f"{SEVEN} | 8D 4S 4H", top, stock="3D 5D 7D JD QD")
        return choose(Level.HARD, *watched(game, ["draw", "5D"], 1), random.Random(0))

    assert (named("5S"), named("5H")) == (move("8D spades"), move("8D hearts"))


def test_what_is_deduced_about_honest_players_is_true():
    deduced = 0
    for seed in range(20):
        latest = {}

        def look(view, seen, rng, latest=latest):
            nonlocal deduced
            memory = recall(view, seen)
            for seat in (1, 2, 3):
                for card in latest["game"].round.hands[seat]:
                    assert any(options & BIT[card] for options in memory.hands[seat])
                deduced += all(options != memory.unseen for options in memory.hands[seat])
            return choose(Level.EASY, view, seen, rng)

        for game, _ in play(Rules(), [Player(look, True)] + [player(Level.EASY)] * 3, str(seed)):
            latest["game"] = game
    assert deduced > 200


def test_what_is_deduced_stays_true_under_any_house_rules():
    after_reshuffles = 0
    for seed in range(150):
        rules, players = any_table(random.Random(seed))
        latest = {}

        def look(view, seen, rng, latest=latest):
            nonlocal after_reshuffles
            memory, round_ = recall(view, seen), latest["game"].round
            for hand, known in zip(round_.hands[1:], memory.hands[1:], strict=True):
                assert all(any(options & BIT[card] for options in known) for card in hand)
                assert all(options & card_set(hand) for options in known)
                # A card that was held before a reshuffle cannot be one of the new stock.
                if round_.reshuffles and round_.stock:
                    after_reshuffles += any(not o & card_set(round_.stock) for o in known)
            return choose(Level.EASY, view, seen, rng)

        table = [Player(look, True)] + [player(Level.EASY)] * (players - 1)
        for game, _ in play(rules, table, str(seed)):
            latest["game"] = game
    assert after_reshuffles > 100


def test_features_are_in_the_order_of_their_names():
    view = seat_view(position("QS 4S QH | KC | 9C 10C", "5S", stock="3D"), 0)
    found = Features(*features(view, recall(view, ()), move("QS")))
    assert (found.skips, found.fines, found.points, found.turns_suit) == (1, 0, 1, 0)
    assert (found.one_follower, found.two_followers, found.follower_share) == (1, 0, 0.5)
    assert (found.suits_held, found.twins, found.threat_skipped, found.next_goes_out) == (
        2,
        1,
        1,
        0,
    )
    # Of 48 unseen cards, 10 spades, 2 Queens and 3 other Eights go on the Queen of spades.
    assert found.next_stuck == (1 - 15 / 48) * (1 - 15 / 48)


@pytest.mark.parametrize(
    ("card", "rules", "fines_skips_reverses"),
    [
        ("JS", {"skip_rank": "J"}, (0, 1, 0)),
        ("QS", {"skip_rank": "J"}, (0, 0, 0)),
        ("JS", {"reverse_rank": "J"}, (0, 0, 1)),
        ("2S", {}, (0, 0, 0)),
        ("2S", {"reshuffle": True}, (1, 0, 0)),
        ("2S", {"penalty": Penalty.TAKE_AND_MISS}, (0, 1, 0)),
        ("2S", {"penalty": Penalty.STACK, "reshuffle": True}, (1, 1, 0)),
        ("2S", {"penalty": Penalty.STACK, "draw_two": False}, (0, 0, 0)),
    ],
)
def test_features_follow_the_rules_when_the_stock_is_empty(card, rules, fines_skips_reverses):
    view = seat_view(position(f"{card} 4H | KC | 9C 10C", "5S", **rules), 0)
    found = Features(*features(view, recall(view, ()), move(card)))
    assert (found.fines, found.skips, found.reverses) == fines_skips_reverses
