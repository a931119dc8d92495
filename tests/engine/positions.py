"""Positions and moves written as text."""

import itertools
import random

import pytest

from games.engine.cards import CARDS, DECK, Suit, cards
from games.engine.game import Game, apply, legal_moves
from games.engine.moves import DRAW, PASS, Action, IllegalMove, Move
from games.engine.round import Round
from games.engine.rules import (
    FREE_RANKS,
    Draw,
    Eights,
    Penalty,
    Rules,
    Scoring,
    most_players,
    read_rules,
)

RULE_SETS = [
    Rules(*options)
    for options in itertools.product(
        *[(True, False)] * 3, Eights, (Draw.UNTIL_PLAYABLE, Draw.ONCE_AND_PASS)
    )
]

SAMPLE_DECK = cards(
    "9S 2S QS 5D QC 8H AC KH 5H 4S 8D 7C 3C 6C 7H 6H 4H JH 9C 3D KD 10D KC JC 7D 3H 4D 9H "
    "10S 6D JD 2C 4C 5C 8C 10C AD 2D 9D QD AH 2H 10H QH AS 3S 5S 6S 7S 8S JS KS"
)


def any_table(rng):
    """Rules and a number of players, from among all that are allowed."""
    flags = [rng.random() < 0.8 for _ in range(4)]
    skip_rank, reverse_rank = rng.sample(FREE_RANKS, 2)
    rules = Rules(
        *flags[:3],
        eights=rng.choice(list(Eights)),
        draw=rng.choice(list(Draw)),
        hand_size=rng.randint(3, 10),
        penalty=rng.choice(list(Penalty)),
        reshuffle=flags[3],
        skip_rank=skip_rank,
        reverse_rank=reverse_rank,
        scoring=rng.choice(list(Scoring)),
    )
    return rules, rng.randint(2, most_players(rules))


def position(
    hands, top, *, suit=None, stock="", turn=0, direction=1, scores=None, number=1, **rules
):
    """`hands` is by seat, as in `9S 2S | QC | 5D`. Cards that are not named are out of play."""
    held = tuple(cards(hand) for hand in hands.split("|"))
    named = [*itertools.chain(*held), *cards(stock), top]
    assert len(named) == len(set(named)), "The position has a card twice."
    round_ = Round(
        number=number,
        dealer=(number - 1) % len(held),
        turn=turn,
        direction=direction,
        hands=held,
        stock=cards(stock),
        discards=cards(top),
        suit=Suit(suit) if suit else CARDS[top].suit,
        passes=0,
    )
    return Game(read_rules(rules), round_, scores or (0,) * len(held), frozenset(range(len(held))))


def move(text):
    """`draw`, `pass`, `9S` or `8S hearts`."""
    if text in ("draw", "pass"):
        return DRAW if text == "draw" else PASS
    card, _, suit = text.partition(" ")
    return Move(Action.PLAY, CARDS[card], Suit(suit) if suit else None)


def unshuffled(_round):
    return DECK


def shuffled(seed):
    return lambda number: tuple(random.Random(f"{seed} {number}").sample(DECK, 52))


def after(game, *moves):
    """The game after the seats on turn have made `moves`, and the events of the last."""
    for text in moves:
        game, events = apply(game, game.round.turn, move(text), unshuffled)
    return game, events


def refusal(game, text, seat=None):
    with pytest.raises(IllegalMove) as caught:
        apply(game, game.round.turn if seat is None else seat, move(text), unshuffled)
    return caught.value.code


def offered(game):
    return [
        " ".join(filter(None, (card, suit))) or action
        for action, card, suit in legal_moves(game, game.round.turn)
    ]


def hand(game, seat):
    return " ".join(game.round.hands[seat])
