from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.models import Game
from tests.ratings.steps import every
from tests.support.decks import QUICK
from tests.support.players import address, ok, refused, seat_all


def match(player, status=200, key=None, **wishes):
    return ok(player.post("games/match/", key, **wishes), status)


def lobby(player, **query):
    return [game["id"] for game in every(player, "games/", limit=2, **query)]


def test_two_newcomers_meet(ana, ben):
    opened = match(ana, 201, players=2, entropy="mine")
    assert match(ana, players=2) == match(ana) == opened
    game = match(ben, entropy="yours")
    assert (game["id"], game["status"]) == (opened["id"], "active")
    assert game["fairness"]["entropy"] == ["mine", "yours"]


def test_the_oldest_table_that_fits_is_taken(ana, ben, cat):
    ana.create(players=2)
    oldest = ana.create(players=3, rules={"skip": False}, turn_seconds=3600)
    ben.create(players=3, rules={"skip": False})
    assert match(cat, players=3, rules={"skip": False})["id"] == oldest["id"]


@pytest.mark.parametrize(
    ("table", "wishes"),
    [
        ({"rated": True}, {}),
        ({}, {"rated": True}),
        ({"turn_seconds": 3599}, {}),
        ({}, {"turn_seconds": 60}),
        ({}, {"players": 2}),
        ({}, {"max_rounds": 1}),
        ({}, {"time_limit_seconds": 600}),
        ({"decks": [QUICK]}, {}),
        ({"visibility": "private"}, {}),
        ({"players": 2, "invite": ["cat"], "visibility": "public"}, {}),
    ],
)
def test_a_table_that_does_not_fit_is_passed_by(ana, ben, cat, table, wishes):
    ana.create(**table)
    opened = match(ben, 201, **wishes)
    terms = opened | {"players": len(opened["seats"])}
    assert {name: terms[name] for name in wishes} == wishes
    assert terms["visibility"] == "public"


def test_nobody_is_matched_with_someone_away_or_of_the_other_kind(ana, ben, player):
    own = ana.create()
    User.objects.filter(username="ana").update(away_until=timezone.now() + timedelta(days=2))
    people = match(ben, 201)
    assert match(ana)["id"] == own["id"]
    ben.create(players=2)
    match(ana, 201, players=2)
    robots = match(player("robot", is_bot_account=True), 201)
    assert match(player("android", is_bot_account=True))["id"] == robots["id"]
    assert match(player("eve"))["id"] == people["id"]


def test_blocks_and_removals_hide_a_table_from_the_lobby_and_from_matching(ana, ben, cat, dan):
    live = seat_all([ana, ben])
    blocked, blocking, removed = ana.create(), ben.create(), cat.create()
    ok(dan.post("me/blocks/", username="ana"), 201)
    ok(ben.post("me/blocks/", username="dan"), 201)
    dan.join(removed)
    ok(cat.http.delete(address(removed, "seats/1")))
    assert lobby(dan) == lobby(dan, status="active") == [live["id"]]
    assert lobby(cat, status="waiting") == [game["id"] for game in (removed, blocking, blocked)]
    ok(dan.act(match(dan, 201), "leave"), 204)
    ok(cat.act(removed, "invitations", username="dan"))
    assert lobby(dan, status="waiting") == [removed["id"]] == [match(dan)["id"]]


def test_the_lobby_filters_by_size_and_rating(ana, ben):
    pair, rated = ana.create(players=2)["id"], ana.create(rated=True)["id"]
    assert lobby(ben, players=2) == lobby(ben, rated=False) == [pair]
    assert lobby(ben, players=4, rated=True) == [rated]
    refused(ben.get("games/", players=9), 400, "invalid")


def test_a_retry_gets_the_same_table_though_it_has_started(ana, ben):
    opened, joined = match(ana, 201, "key", players=2), match(ben, 200, "key")
    assert match(ana, 201, "key", players=2)["id"] == opened["id"]
    assert match(ben, 200, "key") == joined
    refused(ben.post("games/match/", "key", players=3), 422, "idempotency_key_reused")
    assert Game.objects.count() == 1


def test_refusals_change_nothing(ana, ben, settings):
    problem = refused(ana.post("games/match/", rated=True, turn_seconds=5), 400, "invalid")
    assert list(problem["errors"]) == ["turn_seconds"]
    settings.LIMITS = "open_games=1, create_game=2/h"
    ana.create(players=2)
    ben.create(players=3)
    for players in (2, 5):
        refused(ben.post("games/match/", players=players), 409, "too_many_games")
    settings.LIMITS = "create_game=2/h"
    match(ben, 201, players=5)
    refused(ben.post("games/match/", players=6), 429, "rate_limited")
    assert match(ben, players=2)["status"] == "active"
    assert Game.objects.count() == 3
