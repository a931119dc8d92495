"""One round: the deal, and what a play, a draw and a pass do to the cards."""

from functools import partial
from typing import NamedTuple

from games.engine.cards import EIGHT, TWO, Card, Cards, Suit, points
from games.engine.events import Drew, Passed, Penalty, Played
from games.engine.fairness import Shuffle, reshuffle_number
from games.engine.legality import can_reshuffle, candidates, plays
from games.engine.moves import Action, IllegalMove, Move, Refusal
from games.engine.rules import HAND_SIZE, Draw, Rules
from games.engine.rules import Penalty as PenaltyRule
from games.engine.sentences import gettext, gettext_noop

_NO_MATCH = {
    Suit.CLUBS: gettext_noop("That card does not match. Play clubs or a card of rank {rank}."),
    Suit.DIAMONDS: gettext_noop(
        "That card does not match. Play diamonds or a card of rank {rank}."
    ),
    Suit.HEARTS: gettext_noop("That card does not match. Play hearts or a card of rank {rank}."),
    Suit.SPADES: gettext_noop("That card does not match. Play spades or a card of rank {rank}."),
}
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
    owed: int = 0  # The cards that stacked Twos ask of the seat on turn.
    drawn: bool = False  # The seat on turn has drawn the last card of its hand, and may play it.
    reshuffles: int = 0

    @property
    def top_card(self) -> Card:
        return self.discards[-1]

    @property
    def blocked(self) -> bool:
        return self.over and all(self.hands)

    @property
    def over(self) -> bool:
        return self.passes == len(self.hands) or not all(self.hands)


# These take all the fields as one tuple, and are twice as quick as calling the class.
_round, _played = partial(tuple.__new__, Round), partial(tuple.__new__, Played)
_PLAY, _DRAW = Action.PLAY, Action.DRAW  # Python 3.11 is slow to look a member up.


def deal(number: int, players: int, deck: Cards, hand_size: int = HAND_SIZE) -> Round:
    dealer = (number - 1) % players
    first = (dealer + 1) % players
    dealt = players * hand_size
    hands = tuple(deck[(seat - first) % players : dealt : players] for seat in range(players))
    starter = deck[dealt]
    return Round(
        number, dealer, first, CLOCKWISE, hands, deck[dealt + 1 :], (starter,), starter.suit, 0
    )


def make_move(
    rules: Rules, round_: Round, move: Move, shuffle: Shuffle
) -> tuple[Round, Played | Drew | Passed]:
    """The round after the seat on turn has made `move`. Raises IllegalMove."""
    if move.action is _PLAY:
        return _play(rules, round_, move.card, move.suit, shuffle)
    if move.action is _DRAW:
        return _draw(rules, round_, shuffle)
    return _pass(rules, round_)


def can_draw(rules: Rules, round_: Round) -> bool:
    """Whether a card can be had, from the stock or by a reshuffle."""
    return bool(round_.stock) or can_reshuffle(rules, round_.discards, round_.reshuffles)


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
    rules: Rules, round_: Round, card: Card | None, named: Suit | None, shuffle: Shuffle
) -> tuple[Round, Played]:
    number, dealer, seat, direction, old_hands, stock, pile, _, _, owed, drawn, reshuffles = round_
    hand = old_hands[seat]
    if card is None or card not in hand:
        raise IllegalMove(Refusal.CARD_NOT_IN_HAND, gettext("That card is not in your hand."))
    if (owed or drawn) and card not in candidates(hand, owed, drawn):
        raise IllegalMove(
            Refusal.CARD_NOT_PLAYABLE,
            gettext("Only a Two can be played while cards are owed.")
            if owed
            else gettext("After a draw you may play only the card that you drew, or pass."),
        )
    suit = _suit_after(rules, round_, card, named)

    changed, place = list(old_hands), hand.index(card)
    changed[seat] = left = hand[:place] + hand[place + 1 :]
    hands, pile = tuple(changed), (*pile, card)
    turn = (seat + direction) % len(hands)
    skipped, reversed_ = None, False
    if card.rank == rules.skip_rank and rules.skip and left:
        skipped, turn = turn, (turn + direction) % len(hands)
    elif card.rank == rules.reverse_rank and rules.reverse and left:
        reversed_, direction = True, -direction
        turn = (seat + direction) % len(hands)

    after = _round(
        (number, dealer, turn, direction, hands, stock, pile, suit, 0, 0, False, reshuffles)
    )
    if card.rank == TWO and rules.draw_two:
        return _fine(rules, after, seat, owed + 2, shuffle)
    return after, _played((number, seat, card, suit, skipped, reversed_, None, False))


def _fine(
    rules: Rules, round_: Round, seat: int, owed: int, shuffle: Shuffle
) -> tuple[Round, Played]:
    """What the Two that `seat` has just played does to the next player, who is now on turn."""
    two = round_.number, seat, round_.top_card, round_.suit
    rule = rules.penalty if round_.hands[seat] else PenaltyRule.TAKE_AND_PLAY
    if rule == PenaltyRule.STACK:
        return round_._replace(owed=owed), Played(*two)
    after, taken = _take(rules, round_, owed, shuffle)
    skipped = None
    if rule == PenaltyRule.TAKE_AND_MISS:
        skipped, after = round_.turn, _end_turn(after)
    penalty = Penalty(round_.turn, taken) if taken else None
    return after, Played(*two, skipped, False, penalty, after.reshuffles > round_.reshuffles)


def _suit_after(rules: Rules, round_: Round, card: Card, named: Suit | None) -> Suit:
    top_rank = round_.discards[-1].rank
    ways = plays(rules.eights, top_rank, round_.suit).get(card)
    if ways is None:
        raise IllegalMove(Refusal.CARD_NOT_PLAYABLE, gettext(_NO_MATCH[round_.suit], rank=top_rank))
    if named is None or named is card.suit:
        return card.suit
    if ways[0].suit is None:
        raise IllegalMove(
            Refusal.SUIT_NOT_ALLOWED,
            gettext("Only an Eight that matches may name a suit. Leave the suit out.")
            if card.rank == EIGHT
            else gettext("Only an Eight may name a suit. Leave the suit out."),
        )
    return named


def _draw(rules: Rules, round_: Round, shuffle: Shuffle) -> tuple[Round, Drew]:
    if round_.drawn:
        raise IllegalMove(Refusal.ALREADY_DRAWN, gettext("You have drawn. Play that card or pass."))
    if not can_draw(rules, round_):
        raise IllegalMove(Refusal.STOCK_EMPTY, gettext("The stock is empty. Play a card or pass."))
    playable = plays(rules.eights, round_.discards[-1].rank, round_.suit).keys()
    if rules.draw == Draw.UNTIL_PLAYABLE and not round_.owed:
        ready = _reshuffle(rules, round_, shuffle) if playable.isdisjoint(round_.stock) else round_
        count, stock = 1, ready.stock
        while count < len(stock) and stock[count - 1] not in playable:
            count += 1
        after, taken = _take(rules, ready, count, shuffle)
    else:
        after, taken = _take(rules, round_, round_.owed or 1, shuffle)
        may_play = rules.draw == Draw.ONCE_AND_PLAY and not round_.owed and taken[0] in playable
        after = after._replace(drawn=True) if may_play else _end_turn(after)
    return after, Drew(round_.number, round_.turn, taken, after.reshuffles > round_.reshuffles)


def _pass(rules: Rules, round_: Round) -> tuple[Round, Passed]:
    if can_draw(rules, round_) and not round_.drawn:
        raise IllegalMove(
            Refusal.STOCK_NOT_EMPTY,
            gettext("You may pass only when no card can be drawn. Play or draw."),
        )
    passes = 0 if round_.owed or round_.drawn else round_.passes + 1
    return _end_turn(round_, passes), Passed(round_.number, round_.turn)


def _take(rules: Rules, round_: Round, count: int, shuffle: Shuffle) -> tuple[Round, Cards]:
    """Gives the seat on turn `count` cards, or as many as can be had."""
    if count > len(round_.stock):
        round_ = _reshuffle(rules, round_, shuffle)
    number, dealer, seat, direction, old_hands, stock, pile, suit, _, _, _, reshuffles = round_
    changed, taken = list(old_hands), stock[:count]
    changed[seat] += taken
    hands, stock = tuple(changed), stock[count:]
    after = _round(
        (number, dealer, seat, direction, hands, stock, pile, suit, 0, 0, False, reshuffles)
    )
    return after, taken


def _reshuffle(rules: Rules, round_: Round, shuffle: Shuffle) -> Round:
    """Shuffles the discards under the top card and puts them under the stock, if the rules let it.

    Call it only when every card of the stock is about to be taken.
    """
    if not can_reshuffle(rules, round_.discards, round_.reshuffles):
        return round_
    nth = round_.reshuffles + 1
    order = shuffle(reshuffle_number(round_.number, nth))
    stock = round_.stock + tuple(sorted(round_.discards[:-1], key=order.index))
    return round_._replace(stock=stock, discards=round_.discards[-1:], reshuffles=nth)


def _end_turn(round_: Round, passes: int = 0) -> Round:
    """Puts the next seat on turn, with nothing owed or drawn."""
    number, dealer, seat, direction, hands, stock, pile, suit, _, _, _, reshuffles = round_
    turn = (seat + direction) % len(hands)
    return _round(
        (number, dealer, turn, direction, hands, stock, pile, suit, passes, 0, False, reshuffles)
    )
