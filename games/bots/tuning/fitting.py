"""Least-squares policy iteration: practise, fit the weights to all practice so far, and repeat.

A weight is fitted to how much better than expected things went when a pick had more of its feature
than the other moves on offer. The picks are random, so that is cause and not coincidence.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise

from games.bots.features import Features, Situation
from games.bots.hard import Weights
from games.bots.tuning.practice import Learner, Lesson
from games.bots.tuning.regression import Matrix, Vector, dot, plus, products, ridge

_STAGES = (0, 0.1, 0.25, 0.45, 0.7, 1)  # The share of the games that is played before each fit.
_PATIENCE = 0.7  # How much of a pick's credit waits for later turns: the lambda of TD(lambda).
_CARD_SENSE = {"draws": -4.0, "passes": -4.0, "eight": -3.0, "follower_share": 2.0}
# Ridge penalties. A situation's own weights are held near zero while practice goes on, and then
# loosened to about the penalty that best predicts games left out of the fit.
_DOUBT_ALWAYS, _DOUBT_IN_PRACTICE, _DOUBT_AT_LAST = 10.0, 300.0, 60.0
_WIDTH = len(Features._fields)

# By situation, the products of the columns of (lean, surprise), over all picks.
Evidence = dict[Situation, Matrix]


def tune(games: int, seed: int) -> Iterator[tuple[int, Weights]]:
    """The games played and the weights, after each stage. No seed here is used for measuring."""
    weights = [[0.0] * _WIDTH for _ in Situation._fields]
    weights[0] = [_CARD_SENSE.get(name, 0.0) for name in Features._fields]
    evidence: Evidence = {}
    for first, last in pairwise(sorted({round(games * share) for share in _STAGES})):
        learner = Learner(weights)
        lessons = [one for n in range(first, last) for one in learner.practise(f"tune {seed} {n}")]
        for holding, rows in _surprises(lessons).items():
            found = products(rows)
            evidence[holding] = plus(evidence[holding], found) if holding in evidence else found
        weights = _fit(evidence, _DOUBT_AT_LAST if last == games else _DOUBT_IN_PRACTICE)
        yield last, weights


def _surprises(lessons: Sequence[Lesson]) -> dict[Situation, list[Vector]]:
    """Each pick's lean, followed by the percentage points by which things went better after it."""
    *gram, targets = products([(*p.omens, outcome) for picks, outcome in lessons for p in picks])
    forecast = ridge(gram, targets[:-1], [0.1] * len(gram))
    rows: dict[Situation, list[Vector]] = defaultdict(list)
    for picks, outcome in lessons:
        for holding, lean, omens in reversed(picks):
            expected = dot(forecast, omens)
            rows[holding].append((*lean, 100 * (outcome - expected)))
            outcome = expected + _PATIENCE * (outcome - expected)
    return rows


def _fit(evidence: Evidence, doubt: float) -> Weights:
    gram, targets = _equations(evidence)
    doubts = [_DOUBT_ALWAYS] * _WIDTH + [doubt] * (len(gram) - _WIDTH)
    solution = ridge(gram, targets, doubts)
    return [solution[start : start + _WIDTH] for start in range(0, len(solution), _WIDTH)]


def _equations(evidence: Evidence) -> tuple[Matrix, list[float]]:
    """The least-squares system, in which picks tie together the situations that held for them."""
    rows = range(len(Situation._fields))
    nothing = [[0.0] * (_WIDTH + 1)] * (_WIDTH + 1)
    both: dict[tuple[int, int], Matrix] = {}
    for a in rows:
        for b in rows[: a + 1]:
            shared = (found for holding, found in evidence.items() if holding[a] and holding[b])
            both[a, b] = both[b, a] = reduce(plus, shared, nothing)
    gram = [[x for b in rows for x in both[a, b][i][:-1]] for a in rows for i in range(_WIDTH)]
    return gram, [both[a, a][i][-1] for a in rows for i in range(_WIDTH)]
