import random
from collections import Counter
from itertools import combinations
from math import ceil

import pytest

from games.tournaments.pairing import pair
from games.tournaments.scoring import POINT, Result, Tally, standings, worth
from tests.tournaments.simulated import stages

SIZES = range(2, 7)


def meetings(played):
    return Counter(
        frozenset(two)
        for _, pairing in played
        for table in pairing.tables
        for two in combinations(table, 2)
    )


def check_seating(before, pairing, size):
    seated = [player for table in pairing.tables for player in table]
    everyone = sorted(tally.player for tally in before)
    assert sorted([*seated, *filter(None, [pairing.bye])]) == everyone
    sizes = list(map(len, pairing.tables))
    assert len(sizes) == ceil(len(seated) / size)
    assert 2 <= min(sizes) >= max(sizes) - 1
    assert (pairing.bye is not None) == (size == 2 and len(before) % 2 == 1)
    if pairing.bye:
        rested = next(tally for tally in before if tally.player == pairing.bye)
        assert (rested.byes, -rested.rank) == min((each.byes, -each.rank) for each in before)


@pytest.mark.parametrize("size", SIZES)
def test_any_number_of_entrants_is_seated_once(size):
    for entrants in [
        *range(2, 64),
        *random.Random(size).sample(range(64, 507), 12),
        *range(507, 513),
    ]:
        check_seating(*next(stages(entrants, size, 1)), size)


@pytest.mark.parametrize("size", SIZES)
def test_later_stages_are_seated_as_well(size):
    rng = random.Random(size)
    for entrants in (2, 3, 5, size + 1, rng.randrange(14, 60), rng.randrange(60, 200)):
        for before, pairing in stages(entrants, size, 3, entrants):
            check_seating(before, pairing, size)


def test_byes_go_round():
    byes = [pairing.bye for _, pairing in stages(5, 2, 6)]
    assert sorted(byes[:5]) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(("entrants", "count"), [(16, 3), (24, 4)])
def test_nobody_meets_twice(entrants, count):
    for seed in range(40):
        assert max(meetings(stages(entrants, 4, count, seed)).values()) == 1


def test_a_block_counts_for_more_than_any_repeats():
    met = meetings(stages(4, 2, 6, blocks=[(1, 2), (3, 1)]))
    assert met == {frozenset({1, 4}): 6, frozenset({2, 3}): 6}


def test_a_repeat_counts_for_more_than_a_gap_and_gaps_are_kept_small():
    def tables(*opponents):
        field = [Tally(n, 0, (6 - n) * POINT, rank=n) for n in range(1, 7)]
        for one, other in opponents:
            field[one - 1].opponents.append(other)
            field[other - 1].opponents.append(one)
        return sorted(map(sorted, pair(field, 2, (), "").tables))

    assert tables() == [[1, 2], [3, 4], [5, 6]]
    assert tables((1, 2)) == [[1, 3], [2, 4], [5, 6]]


def test_the_seats_go_round():
    played = [pairing.tables[0] for _, pairing in stages(4, 4, 4)]
    assert all(len(set(seat)) == 4 for seat in zip(*played, strict=True))


@pytest.mark.parametrize(
    ("ranks", "sixths"),
    [
        ((1, 2, 3, 4), [6, 4, 2, 0]),
        ((1, 1, 3, 4), [5, 5, 2, 0]),
        ((1, 1), [3, 3]),
        ((None, None, None), [3, 3, 3]),
    ],
)
def test_what_a_game_is_worth(ranks, sixths):
    table = [Result(player, rank, False, 0) for player, rank in enumerate(ranks)]
    found = [worth(own, [each for each in table if each != own]) for own in table]
    assert found == [POINT * sixth // 6 for sixth in sixths]


def test_a_forfeit_is_worth_nothing_even_above_another():
    assert worth(Result(1, 2, True, 90), [Result(2, 1, False, 0), Result(3, 3, True, 0)]) == 0


def test_ties_go_by_opponents_then_card_points_and_equals_share_a_rank():
    def beat(winner, loser, points):
        return [Result(winner, 1, False, points), Result(loser, 2, False, 0)]

    games = [beat(1, 2, 10), beat(3, 4, 50), beat(5, 6, 90), beat(7, 8, 90)]
    byes = dict.fromkeys(range(1, 9), 0) | {2: 1}
    ranks = {tally.player: tally.rank for tally in standings(byes, games)}
    assert ranks == {1: 1, 2: 2, 5: 3, 7: 3, 3: 5, 4: 6, 6: 6, 8: 6}
