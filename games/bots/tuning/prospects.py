"""Rough chances of winning a game, which tell a move's merit from the luck around it.

They look at every hand, but only to judge moves afterwards: no move is picked by them.
"""

from collections.abc import Sequence
from math import exp, sqrt

from games.engine.cards import EIGHT, TWO, points
from games.engine.game import Game
from games.engine.rules import Rules, Scoring


def softmax(values: Sequence[float]) -> list[float]:
    top = max(values)
    odds = [exp(value - top) for value in values]
    total = sum(odds)
    return [odd / total for odd in odds]


def standing(scores: Sequence[int], seat: int, rules: Rules) -> float:
    """The chance between two rounds."""
    target = rules.target_score
    if rules.scoring == Scoring.LOWEST_WINS:
        return _chance_lowest(scores, seat, target)
    if max(scores) >= target:
        return float(scores[seat] >= target)
    strengths = [1.2 * score / target for score in scores]
    strengths[seat] += 0.3  # The seat plays better than the others.
    return softmax(strengths)[seat]


def _chance_lowest(scores: Sequence[float], seat: int, target: int) -> float:
    """A lead counts for more as the end nears. A narrow win counts as partly luck even then."""
    to_come = max(1 - max(scores) / target, 0)
    strengths = [-2.5 * score / target / sqrt(to_come + 0.08) for score in scores]
    strengths[seat] += 0.3 * sqrt(to_come)
    return softmax(strengths)[seat]


def omens(game: Game, seat: int) -> tuple[float, ...]:
    """Numbers whose weighted sum is the chance within a round, for the seat on turn.

    Each way of scoring has its own.
    """
    hands, rules, target = game.round.hands, game.rules, game.rules.target_score
    ranks = [[card.rank for card in hand] for hand in hands]
    strengths = [0.55 * held.count(EIGHT) - 1.6 * sqrt(len(held)) for held in ranks]
    strengths[seat] += 0.6
    chances, held = softmax(strengths), [points(hand) for hand in hands]
    out, size, own = chances[seat], len(hands[seat]), ranks[seat]
    before = standing(game.scores, seat, rules)
    specials = own.count(TWO) * rules.draw_two + own.count(rules.skip_rank) * rules.skip
    if rules.scoring == Scoring.LOWEST_WINS:
        seats = list(zip(game.scores, held, chances, strict=True))
        caught = _chance_lowest([score + kept for score, kept, _ in seats], seat, target)
        likely = _chance_lowest(
            [s + (1 - c) * (6 + 0.4 * kept) for s, kept, c in seats], seat, target
        )
        swing = likely * (1 - likely)
        sways = (1, out, 1 / size, own.count(EIGHT), specials, (1 - out) * held[seat] / target)
        return (1, before, caught, likely, *(swing * sway for sway in sways))
    at_stake = 0.7 * sum(held)
    # How near each seat would come to the target by going out, from 0 to 1.
    near = [
        min((score + at_stake - 0.7 * kept) / target, 1.3) / 1.3
        for score, kept in zip(game.scores, held, strict=True)
    ]
    loss = sum(chances[s] * near[s] ** 2 for s in range(len(hands)) if s != seat)
    suits = len({card.suit for card in hands[seat] if card.rank != EIGHT})
    return (
        *(1, out, out**2, before, before * out, out * near[seat] ** 2, loss, loss * before),
        *(1 / size, out / size, out * suits / size, out * own.count(EIGHT) / size),
        out * specials,
        out * (not game.round.stock),
        (1 - out) * before * held[seat] / target,
        chances[(seat + game.round.direction) % len(hands)] * before,
    )
