"""A match's share of wins, and how sure it is."""

from collections.abc import Sequence
from typing import NamedTuple

from games.bots.simulation import wilson

# With fewer deals than this, their spread says too little.
_ENOUGH_DEALS = 30


class DealResult(NamedTuple):
    games: int
    wins: int


class Score(NamedTuple):
    share: float
    low: float
    high: float


def score(deals: Sequence[DealResult]) -> Score:
    """The share of games won, with a 95% interval.

    The games of one deal are not independent: a lucky seat is the bot's in just one of them. So
    this is Wilson's interval for as many independent games as would vary as the deals did.
    """
    games = sum(deal.games for deal in deals)
    share = sum(deal.wins for deal in deals) / games
    independent = float(games)
    if len(deals) >= _ENOUGH_DEALS and 0 < share < 1:
        # Two more deals, each off by a win, allow for a difference too rare to have been met.
        squares = 2 + sum((deal.wins - share * deal.games) ** 2 for deal in deals)
        independent = share * (1 - share) * games**2 / squares
    return Score(share, *wilson(share, independent))
