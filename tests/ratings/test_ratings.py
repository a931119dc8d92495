import random
from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.models import Seat, Standing
from games.ratings import standings
from tests.ratings.steps import every, foresee, one_round, play, profile, ratings, walkover
from tests.support.decks import QUICK
from tests.support.players import ok, refused, seat_all


def test_over_random_games_changes_add_up_and_no_barred_seat_gains(player):
    rng, people = random.Random(12), [player(f"player{number}") for number in range(6)]
    sums, barred = Counter(), Counter()
    for seed in range(14):
        seated = rng.sample(people, rng.randint(2, 6))
        game = seat_all(seated, rated=True, max_rounds=2)
        if rng.random() < 0.6:
            play(game, lambda table: table.last_round, seed)
        for leaver in rng.sample(seated, rng.randrange(len(seated))):
            leaver.act(game, "resign")
        play(game, seed=seed)
        end = seated[0].view(game)
        ranks = [seat["rank"] for seat in end["seats"]]
        for seat in end["seats"]:
            sums[seat["username"]] += seat["rating_change"]
            reasons = {
                "forfeit": seat["forfeited"],
                "empty": end["last_round"] is None,
                "last": seat["rank"] == max(ranks) and ranks.count(max(ranks)) == 1,
            }
            barred.update(reason for reason, holds in reasons.items() if holds)
            assert seat["rating_change"] <= 0 or not any(reasons.values())
    assert set(barred) == {"forfeit", "empty", "last"}
    assert max(sums.values()) > 0 > min(Seat.objects.values_list("rating_change", flat=True))
    for each in people:
        rows = ratings(each, limit=4)
        assert profile(each)["rating"] == rows[0]["rating"] == 1000 + sums[each.name]
        before = [row["rating"] - row["change"] for row in rows]
        assert before == [*(row["rating"] for row in rows[1:]), 1000]
    assert list(standings.faults()) == []


def test_a_second_account_that_resigns_ten_times_raises_nobody(ana, ben):
    ends = [walkover(ana, ben) for _ in range(10)]
    assert {end["seats"][0]["rating_change"] for end in ends} == {0}
    assert ends[0]["seats"][1]["rating_change"] == ratings(ben)[-1]["change"] < 0
    standing = Standing.objects.get(user=ana.user)
    assert (standing.rating, standing.mu, standing.sigma) == (1000, 25, 25 / 3)
    assert profile(ana)["provisional"]


def test_a_lone_loser_gains_nothing_from_the_doubt_that_a_game_removes(ana, ben):
    game = seat_all([ana, ben], rated=True, max_rounds=1)
    ending = foresee(game)
    winner, loser = (ana, ben) if ending.winner == 0 else (ben, ana)
    # Against a far better player, the model alone would lift so doubtful a one for losing.
    Standing.objects.create(user=loser.user, mu=25, sigma=10, rating=800)
    Standing.objects.create(user=winner.user, mu=55, sigma=1, rating=3080)
    play(game)
    standing = Standing.objects.get(user=loser.user)
    assert (standing.rating, standing.mu, standing.sigma) == (800, 25, 10)


def test_an_unrated_game_has_no_change(ana, ben):
    assert [seat["rating_change"] for seat in one_round(ana, ben, rated=False)["seats"]] == [
        None
    ] * 2
    assert ratings(ana) == []


def test_a_stand_ins_points_and_rounds_are_not_the_leavers(ana, ben, cat):
    game = seat_all([ana, ben, cat], rules={"target_score": 1000})
    before = play(game, lambda table: table.game.scores[0]).game.scores[0]
    own_rounds = [entry.get("winner") for entry in ana.log(game)].count(0)
    ok(ana.act(game, "resign"))
    end = play(game)
    assert end.game.scores[0] > before
    stats = profile(ana)["stats"]
    assert (stats["points"], stats["rounds_won"]) == (before, own_rounds)
    assert profile(ben)["stats"]["points"] == end.game.scores[1]


def test_a_rating_is_provisional_until_five_real_games_against_three_people(ana, ben, cat, dan):
    for other in (ben, ben, cat, cat, cat):
        one_round(ana, other)
    walkover(ana, dan)
    one_round(ana, dan, rated=False)
    assert profile(ana)["provisional"]
    one_round(ana, dan)
    for _ in range(2):
        assert profile(ben)["provisional"]
        one_round(ben, cat, dan)
    assert profile(ben)["provisional"]
    one_round(ben, cat)
    assert [profile(each)["provisional"] for each in (ana, ben, cat, dan)] == [False] * 3 + [True]


def test_the_leaderboard_ranks_only_those_whom_its_filters_leave_in(ana, player):
    now = timezone.now()
    for name, rating, established, fields in (
        ("banned", 1900, True, {"suspended_at": now}),
        ("robot", 1800, False, {"is_bot_account": True}),
        ("newcomer", 1700, False, {}),
        ("resting", 1600, True, {"suspended_at": now, "suspended_until": now + timedelta(1)}),
        ("staff", 1500, True, {"is_staff": True}),
    ):
        user = User.objects.create(username=name, **fields)
        Standing.objects.create(user=user, rating=rating, established=established)

    def board(**query):
        return [
            (row["rank"], row["username"]) for row in every(ana, "leaderboard/", limit=1, **query)
        ]

    assert board() == [(1, "newcomer"), (2, "resting"), (3, "staff")]
    assert board(established=True) == [(1, "resting"), (2, "staff")]
    assert board(provisional=True) == [(1, "newcomer")]
    assert board(bots=True) == [(1, "robot")]
    assert board(bots=True, established=True) == []
    assert ok(ana.get("users/staff/"))["moderator"]
    assert ok(ana.get("users/robot/"))["is_bot_account"]
    refused(ana.get("leaderboard/", established=True, provisional=True), 400, "invalid")


def test_ratings_and_versus_keep_private_games_private(ana, ben, cat):
    public, private = one_round(ana, ben), walkover(ana, ben, visibility="private")
    walkover(ben, ana, rated=False, visibility="private")
    assert [row["game"] for row in ratings(ana)] == [private["id"], public["id"]]
    assert [row["game"] for row in every(cat, "users/ana/ratings/")] == [None, public["id"]]
    assert ok(cat.get("users/ana/versus/BEN/"))["games"] == 1
    assert ok(ben.get("users/ana/versus/ben/"))["games"] == 3
    refused(cat.get("users/ana/versus/Ana/"), 400, "invalid")
    refused(cat.get("users/ana/versus/nobody/"), 404, "not_found")


def test_versus_goes_by_rank_and_leaves_out_practice(ana, ben, cat):
    for _ in range(2):
        walkover(ana, ben)
    walkover(ben, ana)
    walkover(ana, cat)
    walkover(ana, ben, rated=False, decks=[QUICK])
    seat_all([ana, ben])
    ok(cat.act(tie := seat_all([ana, ben, cat], max_rounds=1), "resign"))
    play(tie)
    Seat.objects.filter(game=tie["id"], number__lt=2).update(rank=1)
    found = ok(cat.get("users/ana/versus/ben/"))
    assert found == {"games": 4, "ahead": 2, "behind": 1, "level": 1}


@pytest.mark.parametrize("column", ["points", "rounds_won", "rating", "rated_games"])
def test_a_standing_that_is_not_the_sum_of_its_games_is_a_fault(ana, ben, column):
    one_round(ana, ben)
    Standing.objects.filter(user=ben.user).update(**{column: 7777})
    [fault] = standings.faults()
    assert fault.startswith(f"Account {ben.user.pk}: `{column}`")
