import random

from games.bots.features import Features, features
from games.bots.levels import Level, choose
from games.bots.memory import BIT, card_set, playable_on, recall
from games.bots.simulation import player
from games.bots.table import Player, as_seen, play
from games.engine.cards import cards
from games.engine.events import Dealt
from games.engine.rules import Eights, Rules
from games.engine.sight import seat_view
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


def test_features_are_in_the_order_of_their_names():
    view = seat_view(position("QS 4S QH | KC | 9C 10C", "5S", stock="3D"), 0)
    found = Features(*features(view, recall(view, ()), move("QS")))
    assert (found.queen, found.two, found.points, found.turns_suit) == (1, 0, 1, 0)
    assert (found.one_follower, found.two_followers, found.follower_share) == (1, 0, 0.5)
    assert (found.suits_held, found.twins, found.threat_skipped, found.next_goes_out) == (
        2,
        1,
        1,
        0,
    )
    # Of 48 unseen cards, 10 spades, 2 Queens and 3 other Eights go on the Queen of spades.
    assert found.next_stuck == (1 - 15 / 48) * (1 - 15 / 48)
