"""A player's order of cards, which the server follows until something new comes up."""

from collections import Counter
from typing import NamedTuple

from games.engine.autoplay import forced_move
from games.engine.cards import CARDS, EIGHT, SUITS, Card, Cards, Suit
from games.engine.game import Game, legal_moves
from games.engine.log import Fields
from games.engine.moves import Action, Move
from games.engine.rules import Scoring


class Plan(NamedTuple):
    round: int
    cards: Cards  # The one to play first comes first.
    suits: tuple[tuple[Card, Suit], ...] = ()  # What these Eights are to name.
    stop_at: int = 0  # A choice is left to the player while a rival holds this many cards or fewer.


def planned_move(game: Game, plan: Plan) -> Move | None:
    """The move that a plan makes for the seat on turn, or None if the turn waits for the player."""
    if move := forced_move(game):
        return move
    turn, hands = game.round.turn, game.round.hands
    if plan.stop_at and min(map(len, hands[:turn] + hands[turn + 1 :])) <= plan.stop_at:
        return None
    if any(move.card and move.card not in plan.cards for move in legal_moves(game, turn)):
        return None
    return first_play(game, plan)


def first_play(game: Game, plan: Plan) -> Move | None:
    """The play of the plan's first card that the seat on turn may play, if there is one."""
    turn = game.round.turn
    may_name = {move.card: move.suit is not None for move in legal_moves(game, turn)}
    for card in plan.cards:
        if card in may_name:
            suit = _named(plan, card, game.round.hands[turn]) if may_name[card] else card.suit
            return Move(Action.PLAY, card, suit)
    return None


def could_be_planned(game: Game, move: Move) -> bool:
    """Whether some plan makes this legal move: it is the forced one, or a play among several."""
    forced = forced_move(game)
    return move == forced if forced else move.action is Action.PLAY


def remainder(plan: Plan, game: Game, seat: int) -> Plan | None:
    """What is left of a seat's plan in `game`: the cards still held, or None once it has ended."""
    if game.end_reason or game.round.number != plan.round or seat in game.forfeits:
        return None
    hand = game.round.hands[seat]
    cards = tuple([card for card in plan.cards if card in hand])
    suits = tuple([pair for pair in plan.suits if pair[0] in hand])
    return Plan(plan.round, cards, suits, plan.stop_at)


def offered_plan(game: Game, seat: int) -> Plan:
    """A sensible plan for a whole hand: each card from the suit then longest, and Eights last.

    Of equals the one held longest goes first, or the dearest where one's own hand is scored.
    """
    hand = game.round.hands[seat]
    if game.rules.scoring == Scoring.LOWEST_WINS:
        hand = tuple(sorted(hand, key=lambda card: -card.points))
    held = _suit_lengths(hand)
    followers: dict[Card, int] = {}
    for card in hand:
        if card.rank == EIGHT:
            followers[card] = 0
        else:
            followers[card] = held[card.suit]
            held[card.suit] -= 1
    return Plan(game.round.number, tuple(sorted(followers, key=lambda card: -followers[card])))


def plan_body(plan: Plan) -> Fields:
    """The plan as the API shows and takes it, and as it is stored."""
    return {
        "round": plan.round,
        "cards": list(plan.cards),
        "suits": {str(card): suit for card, suit in plan.suits},
        "stop_at": plan.stop_at,
    }


def read_plan(body: Fields) -> Plan:
    """The reverse of `plan_body`. Raises KeyError or ValueError for a card or suit that is none."""
    suits = sorted((CARDS[card], Suit(suit)) for card, suit in body["suits"].items())
    cards = tuple([CARDS[card] for card in body["cards"]])
    return Plan(body["round"], cards, tuple(suits), body["stop_at"])


def _named(plan: Plan, eight: Card, hand: Cards) -> Suit:
    return dict(plan.suits).get(eight) or max(SUITS, key=_suit_lengths(hand).__getitem__)


def _suit_lengths(hand: Cards) -> Counter[Suit]:
    return Counter(card.suit for card in hand if card.rank != EIGHT)
