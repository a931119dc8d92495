"""What games are worth, and the standings that they add up to. Pure."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

# Points are counted in 120ths, in which half a share of up to five opponents is a whole number.
POINT = 120


class Result(NamedTuple):
    """How one seat ended a game."""

    player: int
    rank: int | None  # None if the game was aborted or voided.
    forfeited: bool
    card_points: int  # What it won in its rounds, so more is better under either scoring.


@dataclass
class Tally:
    player: int
    byes: int
    points: int
    card_points: int = 0
    forfeits_running: int = 0
    opponents: list[int] = field(default_factory=list)  # Once for each game shared.
    seats: list[int] = field(default_factory=list)  # One for each game.
    opponents_points: Fraction = Fraction(0)  # Their mean.
    rank: int | None = 1

    @property
    def merit(self) -> tuple[int, Fraction, int]:
        return self.points, self.opponents_points, self.card_points

    def add(self, results: Sequence[Result], seat: int) -> None:
        """Counts a game in which the player had that seat."""
        own, others = results[seat], [*results[:seat], *results[seat + 1 :]]
        self.points += worth(own, others)
        self.card_points += own.card_points if own.rank else 0
        self.forfeits_running = self.forfeits_running + 1 if own.forfeited else 0
        self.opponents += [other.player for other in others]
        self.seats.append(seat)


def worth(own: Result, others: Sequence[Result], point: int = POINT) -> int:
    """The share of its opponents that a seat has beaten, a draw counting half, times `point`."""
    if own.rank is None:
        return point // 2
    if own.forfeited:
        return 0
    ranks = [other.rank or 0 for other in others]
    halves = sum((rank > own.rank) + (rank >= own.rank) for rank in ranks)
    return point * halves // (2 * len(others))


def standings(byes: Mapping[int, int], games: Iterable[Sequence[Result]]) -> list[Tally]:
    """Ranks players. `byes` has each one's count; `games` have ended, and go by stage and seat."""
    tallies = {player: Tally(player, count, count * POINT) for player, count in byes.items()}
    for results in games:
        for seat, own in enumerate(results):
            tallies[own.player].add(results, seat)
    return ranked(tallies.values())


def ranked(
    tallies: Collection[Tally], gone: Collection[int] = (), unranked: Collection[int] = ()
) -> list[Tally]:
    """Gives each tally its tie-break and rank, and puts the best first.

    The players who are `gone` come after all who stayed, and the `unranked` last, with no rank.
    """
    points = {tally.player: tally.points for tally in tallies}
    for tally in tallies:
        theirs = sum([points[opponent] for opponent in tally.opponents])
        tally.opponents_points = Fraction(theirs, len(tally.opponents) or 1)

    def standing(tally: Tally) -> tuple[object, ...]:
        counts = tally.player not in unranked
        return counts, counts and tally.player not in gone, *tally.merit

    ordered = sorted(tallies, key=standing, reverse=True)
    ranks: dict[object, int] = {}
    for place, tally in enumerate(ordered, start=1):
        tally.rank = None if tally.player in unranked else ranks.setdefault(standing(tally), place)
    return ordered
