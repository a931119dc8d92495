"""What playing a card would do to the next player, under a table's rules."""

from games.engine.cards import TWO
from games.engine.rules import MAX_RESHUFFLES, Penalty, Rules
from games.engine.sight import SeatView


def stacks(rules: Rules) -> bool:
    return rules.draw_two and rules.penalty == Penalty.STACK


def two_costs_turn(rules: Rules) -> bool:
    return rules.draw_two and rules.penalty != Penalty.TAKE_AND_PLAY


def supply(view: SeatView) -> int:
    """How many cards could be had after a play. A reshuffle then includes the present top card."""
    renewable = view.rules.reshuffle and view.reshuffles < MAX_RESHUFFLES
    return view.stock + renewable * len(view.discards)


def fines(view: SeatView, rank: str | None) -> bool:
    """Whether the next player takes cards, unless they can stack a Two."""
    return rank == TWO and view.rules.draw_two and supply(view) > 0


def skips(rules: Rules, rank: str | None) -> bool:
    """Whether the next player loses the turn, unless they can stack a Two."""
    return two_costs_turn(rules) if rank == TWO else rules.skip and rank == rules.skip_rank


def reverses(rules: Rules, rank: str | None) -> bool:
    return rules.reverse and rank == rules.reverse_rank
