"""One round: the deal, and what a play, a draw and a pass do to the cards."""

from typing import NamedTuple

from games.engine.cards import ACE, EIGHT, QUEEN, TWO, Card, Cards, Suit, points
from games.engine.events import Drew, Passed, Penalty, Played
from games.engine.legality import plays
from games.engine.moves import Action, IllegalMove, Move, Refusal
from games.engine.rules import HAND_SIZE, Draw, Rules

CLOCKWISE, COUNTERCLOCKWISE = 1, -1


class Round(NamedTuple):
    number: int
    dealer: int
    turn: int
    direction: int
    hands: tuple[Cards, ...]
    stock: Cards  # Drawn from the front.
    discards: Cards  # The starter first, the top card last.
    suit: Suit
    passes: int  # Since the last card was played.

    @property
    def top_card(self) -> Card:
        return self.discards[-1]

    @property
    def blocked(self) -> bool:
        return self.passes == len(self.hands)

    @property
    def over(self) -> bool:
        return self.blocked or not all(self.hands)


def deal(number: int, players: int, deck: Cards) -> Round:
    dealer = (number - 1) % players
    first = (dealer + 1) % players
    dealt = players * HAND_SIZE
    hands = tuple(deck[(seat - first) % players : dealt : players] for seat in range(players))
    starter = deck[dealt]
    return Round(
        number, dealer, first, CLOCKWISE, hands, deck[dealt + 1 :], (starter,), starter.suit, 0
    )


def make_move(rules: Rules, round_: Round, move: Move) -> tuple[Round, Played | Drew | Passed]:
    """The round after the seat on turn has made `move`. Raises IllegalMove."""
    if move.action is Action.PLAY:
        return _play(rules, round_, move.card, move.suit)
    if move.action is Action.DRAW:
        return _draw(rules, round_)
    return _pass(round_)


def result(round_: Round) -> tuple[int | None, int]:
    """The winner of a round that is over, and the points won.

    Going out is the case of holding the fewest points in which the fewest is 0.
    """
    held = [points(hand) for hand in round_.hands]
    fewest = min(held)
    if held.count(fewest) > 1:
        return None, 0
    return held.index(fewest), sum(held) - fewest


def _play(
    rules: Rules, round_: Round, card: Card | None, named: Suit | None
) -> tuple[Round, Played]:
    number, dealer, seat, direction, old_hands, stock, discards, _, _ = round_
    hand = old_hands[seat]
    if card is None or card not in hand:
        raise IllegalMove(Refusal.CARD_NOT_IN_HAND, "That card is not in your hand.")
    suit = _suit_after(rules, round_, card, named)

    hands, place = list(old_hands), hand.index(card)
    hands[seat] = left = hand[:place] + hand[place + 1 :]
    turn = (seat + direction) % len(hands)
    skipped, reversed_, penalty = None, False, None
    if card.rank == TWO and rules.draw_two and stock:
        penalty, stock = Penalty(turn, stock[:2]), stock[2:]
        hands[turn] += penalty.cards
    elif card.rank == QUEEN and rules.skip and left:
        skipped, turn = turn, (turn + direction) % len(hands)
    elif card.rank == ACE and rules.reverse and left:
        reversed_, direction = True, -direction
        turn = (seat + direction) % len(hands)

    after = Round(number, dealer, turn, direction, tuple(hands), stock, (*discards, card), suit, 0)
    return after, Played(number, seat, card, suit, skipped, reversed_, penalty)


def _suit_after(rules: Rules, round_: Round, card: Card, named: Suit | None) -> Suit:
    top_rank = round_.discards[-1].rank
    ways = plays(rules.eights, top_rank, round_.suit).get(card)
    if ways is None:
        raise IllegalMove(
            Refusal.CARD_NOT_PLAYABLE,
            f"That card does not match. Play {round_.suit} or a card of rank {top_rank}.",
        )
    if named is None or named is card.suit:
        return card.suit
    if ways[0].suit is None:
        who = "an Eight that matches" if card.rank == EIGHT else "an Eight"
        raise IllegalMove(
            Refusal.SUIT_NOT_ALLOWED, f"Only {who} may name a suit. Leave the suit out."
        )
    return named


def _draw(rules: Rules, round_: Round) -> tuple[Round, Drew]:
    number, dealer, seat, direction, old_hands, stock, discards, suit, _ = round_
    if not stock:
        raise IllegalMove(Refusal.STOCK_EMPTY, "The stock is empty. Play a card or pass.")
    count, turn = 1, seat
    if rules.draw is Draw.ONCE_AND_PASS:
        turn = (seat + direction) % len(old_hands)
    else:
        playable = plays(rules.eights, discards[-1].rank, suit)
        while count < len(stock) and stock[count - 1] not in playable:
            count += 1
    hands, drawn = list(old_hands), stock[:count]
    hands[seat] += drawn
    after = Round(number, dealer, turn, direction, tuple(hands), stock[count:], discards, suit, 0)
    return after, Drew(number, seat, drawn)


def _pass(round_: Round) -> tuple[Round, Passed]:
    number, dealer, seat, direction, hands, stock, discards, suit, passes = round_
    if stock:
        raise IllegalMove(
            Refusal.STOCK_NOT_EMPTY, "You may pass only when the stock is empty. Play or draw."
        )
    turn = (seat + direction) % len(hands)
    after = Round(number, dealer, turn, direction, hands, stock, discards, suit, passes + 1)
    return after, Passed(number, seat)
