"""Who sits with whom in a stage. Pure: the same players, blocks and seed give the same tables.

Players are sorted by standing and cut into tables. Swaps then part those who clash, by a block or
an earlier game, and last bring close scores together again.
"""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import islice, permutations
from typing import NamedTuple

from games.tournaments.scoring import Tally

# Each outweighs any amount of what comes after it, the last being gaps in points.
_BLOCK, _REPEAT = 10**18, 10**12
# The search is bounded by steps and not by time, so that a slow machine pairs as a quick one does.
_MOST_STEPS, _MOST_SWAPS_WEIGHED, _TIDYING_PASSES = 1500, 400_000, 3
_OTHER_BYES = 4
_NEARBY_TABLES = 8  # On each side. Scores further off are too far apart to be worth weighing.


class Pairing(NamedTuple):
    tables: list[list[int]]  # The leaders' first. Each has its players in the order of their seats.
    bye: int | None


def pair(
    players: Sequence[Tally], table_size: int, blocks: Iterable[tuple[int, int]], seed: str
) -> Pairing:
    """Seats two or more players."""
    rng = random.Random(seed)
    field = sorted(rng.sample(players, len(players)), key=lambda player: player.rank or 0)
    apart = {frozenset(block) for block in blocks}
    if table_size > 2 or len(field) % 2 == 0:
        return _seat(field, None, table_size, apart, rng)
    lowest_first = field[::-1]
    in_line = sorted(lowest_first, key=lambda player: player.byes)
    usual = _seat(field, in_line[0], table_size, apart, rng)
    # Two with a block between them who still meet may be parted by a bye for one of them.
    stuck = {player for table in _blocked(usual, apart) for player in table}
    others = [player for player in in_line if player.player in stuck][:_OTHER_BYES]
    tried = [usual, *(_seat(field, bye, table_size, apart, rng) for bye in others)]
    return min(tried, key=lambda pairing: len(_blocked(pairing, apart)))


def _blocked(pairing: Pairing, apart: Collection[frozenset[int]]) -> list[list[int]]:
    return [table for table in pairing.tables if frozenset(table) in apart]


def _seat(
    field: Sequence[Tally],
    bye: Tally | None,
    table_size: int,
    blocks: Iterable[Iterable[int]],
    rng: random.Random,
) -> Pairing:
    field = [player for player in field if player is not bye]
    seating = _Seating(field, _sizes(len(field), table_size), blocks)
    if len(seating.tables) > 1:
        seating.part_clashes(rng)
        seating.close_gaps()
    tables = [_in_fresh_seats([field[at] for at in table], rng) for table in seating.tables]
    return Pairing(tables, bye.player if bye else None)


def _sizes(players: int, table_size: int) -> list[int]:
    tables = -(-players // table_size)
    least, larger = divmod(players, tables)
    return [least + (table < larger) for table in range(tables)]


def _in_fresh_seats(table: list[Tally], rng: random.Random) -> list[int]:
    """The order in which they have sat least often."""
    had = {each.player: Counter(each.seats) for each in rng.sample(table, len(table))}
    if not any(had.values()):
        return list(had)

    def staleness(order: Sequence[int]) -> int:
        return sum([had[player].get(seat, 0) for seat, player in enumerate(order)])

    return list(min(permutations(had), key=staleness))


class _Seating:
    """Tables being rearranged. A player is known here by their place in the field."""

    def __init__(
        self, field: Sequence[Tally], sizes: list[int], blocks: Iterable[Iterable[int]]
    ) -> None:
        self._points = [each.points for each in field]
        self._clashes = _clashes(field, blocks)
        self._changed: set[int] = set()
        players = iter(range(len(field)))
        self._arrange([list(islice(players, size)) for size in sizes])

    def part_clashes(self, rng: random.Random) -> None:
        """Parts those who clash, by tabu search: the best swap, even if worse, is kept a while."""
        players = range(len(self._points))
        least, best = sum(self._suffered), list(map(list, self.tables))
        moved: list[int] = []
        for _ in range(min(_MOST_STEPS, _MOST_SWAPS_WEIGHED // len(players))):
            if not least:
                break
            one = rng.choice([player for player in players if self._suffered[player]])
            resting = moved[-rng.randint(1, min(6, len(players) // 2)) :]
            other = self._best_swap(one, len(self.tables), resting)[1]
            self._swap(one, other)
            moved += [one, other]
            if (suffered := sum(self._suffered)) < least:
                least, best = suffered, list(map(list, self.tables))
        self._arrange(best)

    def close_gaps(self) -> None:
        """Brings close scores together at tables that have changed. The rest were cut that way."""
        for _ in range(_TIDYING_PASSES):
            changed, self._changed = self._changed, set()
            for one in [player for number in sorted(changed) for player in self.tables[number]]:
                change, other = self._best_swap(one, _NEARBY_TABLES)
                if change < 0:
                    self._swap(one, other)

    def _best_swap(self, one: int, reach: int, resting: Collection[int] = ()) -> tuple[int, int]:
        """The least change in cost that moving `one` can make, and with whom. Itself if nobody."""
        home, points, own = self._table_of[one], self._points, self._clashes[one]
        with_home = self._with_table[home]
        here, home_share = self._totals[home], 60 // len(self.tables[home])
        swaps = []
        for number in range(max(home - reach, 0), min(home + reach + 1, len(self.tables))):
            if number == home:
                continue
            table = self.tables[number]
            there, share = self._totals[number], 60 // len(table)
            moving = self._with_table[number].get(one, 0) - self._suffered[one]
            for other in table:
                if other not in resting:
                    clash = moving + with_home.get(other, 0) - 2 * own.get(other, 0)
                    # The spread of points within tables falls as their squared totals rise.
                    gain = points[other] - points[one]
                    closer = gain * ((2 * here + gain) * home_share - (2 * there - gain) * share)
                    swaps.append((clash - self._suffered[other] - closer, other))
        return min(swaps, default=(0, one))

    def _swap(self, one: int, other: int) -> None:
        first, second = self._table_of[one], self._table_of[other]
        self.tables[first][self.tables[first].index(one)] = other
        self.tables[second][self.tables[second].index(other)] = one
        self._count(first)
        self._count(second)
        self._changed |= {first, second}

    def _arrange(self, tables: list[list[int]]) -> None:
        self.tables = tables
        self._table_of = [0] * len(self._points)
        self._suffered = [0] * len(self._points)  # Each player's clashes at their own table.
        self._totals = [0] * len(tables)
        # What each player would suffer from those at each table.
        self._with_table: list[Counter[int]] = [Counter() for _ in tables]
        for number in range(len(tables)):
            self._count(number)

    def _count(self, number: int) -> None:
        table = self.tables[number]
        self._totals[number] = sum(self._points[player] for player in table)
        self._with_table[number] = clashes = Counter[int]()
        for player in table:
            clashes.update(self._clashes[player])
        for player in table:
            self._table_of[player], self._suffered[player] = number, clashes[player]


def _clashes(field: Sequence[Tally], blocks: Iterable[Iterable[int]]) -> list[dict[int, int]]:
    """For each player, what it costs to seat them with each of those whom they should avoid."""
    place = {each.player: at for at, each in enumerate(field)}
    clashes = [
        {
            place[other]: _REPEAT * n
            for other, n in Counter(each.opponents).items()
            if other in place
        }
        for each in field
    ]
    for one, other in blocks:
        if one in place and other in place:
            weight = clashes[place[one]].get(place[other], 0) + _BLOCK
            clashes[place[one]][place[other]] = clashes[place[other]][place[one]] = weight
    return clashes
