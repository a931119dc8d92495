"""Least-squares policy iteration: practise, fit the weights to all practice so far, and repeat.

A weight is fitted to how much better than expected things went when a pick had more of its feature
than the other moves on offer. The picks are random, so that is cause and not coincidence.

The rule sheet's situations and those of house rules are tuned apart. The latter only add to the
former, so tuning them changes no move in a game without house rules.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import pairwise

from games.bots.features import FIRST_HOUSE_SITUATION, Features, Situation
from games.bots.hard import Weights, blended, tuned_weights
from games.bots.tuning.practice import Learner, Lesson, Pick, Tables
from games.bots.tuning.regression import Matrix, Vector, dot, plus, products, ridge
from games.engine.rules import Scoring

_STAGES = (0, 0.1, 0.25, 0.45, 0.7, 1)  # The share of the games that is played before each fit.
_PATIENCE = 0.7  # How much of a pick's credit waits for later turns: the lambda of TD(lambda).
_CARD_SENSE = {
    "always": {"draws": -4.0, "passes": -4.0, "eight": -3.0, "follower_share": 2.0},
    "lowest_wins": {"eight": 2.0, "points_shed": 3.0},
}
# Ridge penalties. A situation's own weights are held near zero while practice goes on, and then
# loosened to about the penalty that best predicts games left out of the fit.
_DOUBT_ALWAYS, _DOUBT_IN_PRACTICE, _DOUBT_AT_LAST = 10.0, 300.0, 60.0
ROWS = {
    Tables.SHEET: slice(FIRST_HOUSE_SITUATION),
    Tables.HOUSE: slice(FIRST_HOUSE_SITUATION, -1),
    Tables.CROWDED: slice(-1, None),
}
_WIDTH = len(Features._fields)

# By which of the tuned situations held: the products of the columns of (lean, surprise).
Evidence = dict[tuple[bool, ...], Matrix]


def tune(games: int, seed: int, tables: Tables) -> Iterator[tuple[int, Weights]]:
    """The games played and the weights, after each stage. No seed here is used for measuring."""
    tuner = Tuner(tables)
    for first, last in pairwise(sorted({round(games * share) for share in _STAGES})):
        learner = Learner(tuner.weights)
        seeds = (f"tune {seed} {number}" for number in range(first, last))
        tuner.study([lesson for one in seeds for lesson in learner.practise(one, tables)])
        tuner.fit(_DOUBT_AT_LAST if last == games else _DOUBT_IN_PRACTICE)
        yield last, tuner.weights


class Tuner:
    """Finds the weights of one kind of table's situations, and keeps the rest."""

    def __init__(self, tables: Tables) -> None:
        self._rows = ROWS[tables]
        self._names = Situation._fields[self._rows]
        self._kept = list(tuned_weights())
        self._kept[self._rows] = [[0.0] * _WIDTH for _ in self._names]
        self._evidence: Evidence = {}
        self.weights = list(self._kept)
        self.weights[self._rows] = [
            [_CARD_SENSE.get(row, {}).get(name, 0.0) for name in Features._fields]
            for row in self._names
        ]

    def study(self, lessons: Sequence[Lesson]) -> None:
        """Adds to the evidence what the weights that are kept leave unexplained."""
        kept = cache(lambda holding: blended(self._kept, holding))
        rows: dict[tuple[bool, ...], list[Vector]] = defaultdict(list)
        for scoring in Scoring:
            for pick, surprise in _surprises([one for one in lessons if one.scoring == scoring]):
                holding: tuple[bool, ...] = pick.holding
                unexplained = surprise - dot(kept(holding), pick.lean)
                rows[holding[self._rows]].append((*pick.lean, unexplained))
        for holding, picks in rows.items():
            found, before = products(picks), self._evidence.get(holding)
            self._evidence[holding] = plus(before, found) if before else found

    def fit(self, doubt: float) -> None:
        gram, targets = _equations(self._evidence, len(self._names))
        doubts = [_DOUBT_ALWAYS if row == "always" else doubt for row in self._names]
        solution = ridge(gram, targets, [each for each in doubts for _ in range(_WIDTH)])
        self.weights = list(self._kept)
        self.weights[self._rows] = [
            solution[start : start + _WIDTH] for start in range(0, len(solution), _WIDTH)
        ]


def _surprises(lessons: Sequence[Lesson]) -> Iterator[tuple[Pick, float]]:
    """Each pick, with the percentage points by which things went better after it."""
    known = [(*pick.omens, outcome) for picks, outcome, _ in lessons for pick in picks]
    if not known:
        return
    *gram, targets = products(known)
    forecast = ridge(gram, targets[:-1], [0.1] * len(gram))
    for picks, outcome, _ in lessons:
        for pick in reversed(picks):
            expected = dot(forecast, pick.omens)
            yield pick, 100 * (outcome - expected)
            outcome = expected + _PATIENCE * (outcome - expected)


def _equations(evidence: Evidence, situations: int) -> tuple[Matrix, list[float]]:
    """The least-squares system, in which picks tie together the situations that held for them."""
    rows = range(situations)
    nothing = [[0.0] * (_WIDTH + 1)] * (_WIDTH + 1)
    both: dict[tuple[int, int], Matrix] = {}
    for a in rows:
        for b in rows[: a + 1]:
            shared = (found for holding, found in evidence.items() if holding[a] and holding[b])
            both[a, b] = both[b, a] = reduce(plus, shared, nothing)
    gram = [[x for b in rows for x in both[a, b][i][:-1]] for a in rows for i in range(_WIDTH)]
    return gram, [both[a, a][i][-1] for a in rows for i in range(_WIDTH)]
