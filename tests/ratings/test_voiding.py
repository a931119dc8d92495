from uuid import UUID

import pytest
from django.core.management import call_command

from config.api.problems import Problem
from games.models import Standing
from games.moderation.selectors import suspicion
from games.ratings import standings
from games.ratings.voiding import void_all
from tests.ratings.steps import as_if_counted_by_1_0, one_round, play, profile, ratings, walkover
from tests.support.decks import QUICK
from tests.support.players import ok, seat_all


def void(game_id):
    return void_all([game_id]).get(game_id)


def id_of(game):
    return UUID(game["id"])


def rows():
    return list(Standing.objects.filter(games__gt=0).order_by("pk").values())


def test_voiding_the_last_game_puts_everything_back_once(ana, ben, cat, dan):
    for other in (ben, ben, cat, cat):
        one_round(ana, other)
    before, listed = rows(), ratings(ana)
    game = one_round(ana, dan)
    assert not profile(ana)["provisional"]

    taken = void(id_of(game))

    assert [each[1:] for each in taken] == [
        (seat["username"], seat["rating_change"]) for seat in game["seats"]
    ]
    assert void(id_of(game)) is None
    assert rows() == [pytest.approx(row) for row in before]
    assert (ratings(ana), ratings(dan), profile(dan)["rating"]) == (listed, [], None)
    assert ok(ana.get("users/ana/versus/dan/"))["games"] == 0
    view = ana.view(game)
    assert (view["voided"], [seat["rating_change"] for seat in view["seats"]]) == (True, [0, 0])
    call_command("verify_games")


def test_voiding_earlier_games_recomputes_no_later_one(ana, ben, cat):
    crooked = [one_round(ana, ben) for _ in range(3)]
    change = one_round(ana, cat)["seats"][0]["rating_change"]
    between = [game.pk for game in suspicion.rated_between(ben.user.pk, ana.user.pk)]
    assert between == list(map(id_of, crooked))
    void(between[0])
    assert set(void_all(between)) == set(between[1:])
    assert [(row["rating"], row["change"]) for row in ratings(ana)] == [(1000 + change, change)]
    assert not suspicion.rated_between(ben.user.pk, ana.user.pk)
    assert list(standings.faults()) == []


def test_only_a_finished_game_is_voided_and_practice_gives_nothing_back(ana, ben):
    practice, live = walkover(ana, ben, rated=False, decks=[QUICK]), seat_all([ana, ben])
    with pytest.raises(Problem):
        void_all([id_of(practice), id_of(live)])
    assert void(id_of(practice)) == []
    assert list(standings.faults()) == []


def test_what_1_0_gave_goes_with_the_last_of_its_games(ana, ben, cat):
    first, second = one_round(ana, ben), seat_all([ana, ben, cat], rated=True, max_rounds=12)
    ok(ana.act(second, "resign"))
    assert play(second).game.scores[0] > 0
    as_if_counted_by_1_0()
    reached = profile(ana)["rating"]
    later = one_round(ana, cat)
    change = later["seats"][0]["rating_change"]
    listed = [(reached + change, change, later["id"]), (reached, reached - 1000, None)]

    def history():
        assert list(standings.faults()) == []
        return [(row["rating"], row["change"], row["game"]) for row in ratings(ana, limit=1)]

    assert history() == listed
    assert {each.rating for each in void(id_of(second))} == {None}
    assert history() == listed
    void(id_of(first))
    assert history() == [(1000 + change, change, later["id"])]
    assert profile(ana)["stats"]["points"] == later["seats"][0]["score"]
    assert profile(ben)["rating"] is None


def test_short_wins_and_a_favourite_victim_are_pointed_out(clock, ana, ben, cat):
    honest = seat_all([ana, cat], rated=True, rules={"target_score": 1000})
    play(honest, lambda table: table.last_round)
    clock.advance(hours=1)
    ok(cat.act(honest, "resign"))
    walkover(ben, ana)
    short = [walkover(ana, ben)]
    assert suspicion.odd_wins(ana.user.pk).rival is None
    clock.advance(hours=1)
    short.insert(0, walkover(ana, ben))
    found = suspicion.odd_wins(ana.user.pk)
    assert [game.pk for game in found.short] == list(map(id_of, short))
    assert found._replace(short=[]) == (3, [], 2, ben.user, 2)
