import math

import pytest

from games.models import Standing
from tests.ratings.steps import play
from tests.support.decks import QUICK, win_quickly
from tests.support.players import ok, play_out, seat_all

NOTHING = dict.fromkeys(("games", "wins", "forfeits", "rounds_won", "points", "rated_games"), 0)


def profile(player):
    return ok(player.get(f"users/{player.name.upper()}/"))


def test_a_profile_has_no_address(player):
    found = profile(player("ana", email="ana@example.org"))
    assert found == {
        "username": "ana",
        "rating": None,
        "provisional": True,
        "display_name": None,
        "is_bot_account": False,
        "moderator": False,
        "stats": NOTHING,
        "joined_at": found["joined_at"],
    }


def test_statistics_follow_finished_games(ana, ben):
    end = play_out([ana, ben], seat_all([ana, ben], rules={"target_score": 10}))
    rounds = [entry["winner"] for entry in ana.log(end) if entry["type"] == "round_end"]
    ok(ana.act(seat_all([ana, ben]), "resign"))
    assert profile(ana)["rating"] is None
    assert profile(ana)["stats"] == NOTHING | {
        **{"games": 2, "wins": int(end["winner"] == 0), "forfeits": 1},
        **{"rounds_won": rounds.count(0), "points": end["seats"][0]["score"]},
    }


def test_practice_and_aborted_games_count_for_nothing(ana, ben):
    win_quickly([ana, ben], seat_all([ana, ben], decks=[QUICK], rules={"target_score": 1}))
    ok(ben.act(ben.create(rated=True), "leave"), 204)
    assert profile(ben)["stats"] == NOTHING


def test_a_rated_game_moves_ratings_once_as_plackett_luce_says(ana, ben):
    game = seat_all([ana, ben], rated=True, rules={"target_score": 1000})
    play(game, lambda table: table.last_round)
    for _ in range(2):
        ok(ana.act(game, "resign", key="k"))
    # Two newcomers, mu 25 and sigma 25/3, with beta 25/6 and tau 25/300. Each had an even chance.
    variance = (25 / 3) ** 2 + (25 / 300) ** 2
    c = math.sqrt(2 * (variance + (25 / 6) ** 2))
    shift = variance / c / 2
    sigma = math.sqrt(variance * (1 - (math.sqrt(variance) / c) ** 3 / 4))
    for player, mu in ((ana, 25 - shift), (ben, 25 + shift)):
        standing = Standing.objects.get(user=player.user)
        assert (standing.mu, standing.sigma) == pytest.approx((mu, sigma))
        assert profile(player)["rating"] == round(1000 + 40 * (mu - 3 * sigma))
        assert profile(player)["stats"]["rated_games"] == 1


def test_the_first_to_forfeit_loses_most(ana, ben, cat):
    game = seat_all([ana, ben, cat], rated=True)
    ok(ben.act(game, "resign"))
    ok(cat.act(game, "resign"))
    board = ok(ana.get("leaderboard/"))["results"]
    assert [(row["rank"], row["username"]) for row in board] == [(1, "ana"), (1, "cat"), (3, "ben")]


@pytest.mark.parametrize("limit", [1, 2, 3, 10])
def test_equal_ratings_share_a_rank_across_pages(ana, player, limit):
    for number, rating in enumerate([1100, 1200, 1100, 900, 1100, None]):
        Standing.objects.create(user=player(f"rated{number}").user, rating=rating)
    ranks, url = [], f"leaderboard/?limit={limit}"
    while url:
        page = ok(ana.http.get(url))
        ranks, url = ranks + [row["rank"] for row in page["results"]], page["next"]
    assert ranks == [1, 2, 2, 2, 5]
