"""Whether a review's mistakes are real, and its luck is fair."""

import random
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean, stdev

from games.bots import coach
from games.bots.levels import Level
from games.bots.search.deals import position
from games.bots.simulation import player, wilson
from games.engine.rules import PRESETS
from tests.benchmarks.report import at_least, require, table
from tests.bots.moments import lived

_ROUNDS = 300
_JUDGED = 100  # Of those. A verdict costs more than luck does.
_RIVALS = (Level.EASY, Level.MEDIUM, Level.HARD)


async def verdicts(options):
    """Marked moves under ten times the samples, and the mean of luck"""
    with ProcessPoolExecutor() as pool:
        rounds = list(pool.map(_review, range(_ROUNDS)))
    held = [each for marked, _ in rounds for each in marked]
    require(held, "No move was marked.")
    share = fmean(held)
    low, high = wilson(share, len(held))
    rows = [
        [
            f"Of {len(held)} marked moves, still worse than the best",
            f"{share:.1%} ({low:.1%} to {high:.1%})",
            at_least(100 * share, 90),
        ]
    ]
    deals, draws = zip(*(luck for _, luck in rounds), strict=True)
    both = [sum(luck) for _, luck in rounds]
    for name, values in [("Luck of the deal", deals), ("Of the draws", draws), ("In all", both)]:
        mean, margin = fmean(values), 1.96 * stdev(values) / len(values) ** 0.5
        verdict = "met" if abs(mean) <= margin else "**missed**"
        rows.append([name, f"{mean:+.3f} ± {margin:.3f}", f"0 within the interval: {verdict}"])
    table(
        "Verdicts",
        f"The easy bot's seat in {_ROUNDS} rounds of four, with 95% intervals.",
        ["Measure", "Result", "Target"],
        rows,
    )


def _review(number):
    """For each marked move of a round, whether it holds; and the round's luck."""
    rng = random.Random(f"verdicts {number}")
    rules = list(PRESETS.values())[number % len(PRESETS)]
    players = [player(rng.choice(_RIVALS)) for _ in range(4)]
    players[seat := rng.randrange(4)] = player(Level.EASY)
    moments = lived(rules, players, f"verdicts {number}", seat)
    judged = coach.decisions(moments) if number < _JUDGED else []
    return [_holds(moments, each) for each in judged if each.mistake], coach.luck(moments)


def _holds(moments, decision):
    before = moments[: decision.seq - 1]
    now = position(before[-1].view, [moment.entry for moment in before])
    loss, margin = coach.loss_of(now, decision.played, decision.best, 10 * coach.LOSS_DEALS)
    return loss > margin
