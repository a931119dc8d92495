from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from accounts.sanctions import services as sanctions
from games.ratings import standings
from games.tournaments.models import Entrant, Tournament
from tests.support.players import PASSWORD, local_client, ok, refused
from tests.tournaments.steps import (
    announce,
    column,
    games,
    move_once,
    names,
    patch,
    path,
    read,
    resign,
    run_worker,
    started,
    told,
    wait,
)


def listed(player, **query):
    return [cup["name"] for cup in ok(player.get("tournaments/", **query))["results"]]


def test_the_defaults_and_a_repeat(ana):
    response = ana.post("tournaments/", key="k", name="  Spring \n cup 👨‍👩‍👧 ")
    cup = ok(response, 201)
    assert response.headers["location"] == f"/api/v1/{path(cup)}"
    assert cup == read(ana, cup) == ok(ana.post("tournaments/", key="k", name=cup["name"]), 201)
    assert cup == cup | {
        **{"name": "Spring cup 👨‍👩‍👧", "status": "waiting", "organiser": "ana", "standings": []},
        **{"stage": 0, "stages": 3, "table_size": 4, "visibility": "public", "invite_code": None},
    }
    terms = {"turn_seconds": 86400, "time_limit_seconds": 21 * 86400, "max_rounds": 1}
    assert cup["game"] == cup["game"] | terms
    rules = announce(ana, game={"rules": {"hand_size": 5}})["game"]["rules"]
    assert (rules["hand_size"], rules["scoring"]) == (5, "lowest_wins")


@pytest.mark.parametrize(
    ("body", "field"),
    [
        *[({"name": name}, "name") for name in (None, " ", "\u200b", "a\x1b[2J", "a\u202eb")],
        ({"name": "x" * 81}, "name"),
        ({"stages": 21}, "stages"),
        *[({"table_size": size}, "table_size") for size in (1, 7)],
        ({"table_size": 6, "game": {"rules": {"hand_size": 8}}}, "game.rules.hand_size"),
        *[({"starts_at": at}, "starts_at") for at in ("soon", "2001-01-01", "2999-01-01")],
        ({"game": {"bots": ["easy"]}}, "game.bots"),
        ({"game": {"rated": True, "turn_seconds": 29}}, "game.turn_seconds"),
        ({"game": {"rated": True, "time_limit_seconds": 599}}, "game.time_limit_seconds"),
    ],
)
def test_bad_input_is_named_and_makes_nothing(ana, body, field):
    problem = refused(ana.post("tournaments/", **{"name": "Cup"} | body), 400, "invalid")
    assert (list(problem["errors"]), Tournament.objects.count()) == ([field], 0)


def test_joining_leaving_and_removal_before_the_start(ana, ben, cat, dan, monkeypatch):
    monkeypatch.setattr(Tournament, "MAX_ENTRANTS", 2)
    cup = announce(ana, [ben, ben, cat])
    refused(dan.post(path(cup, "join")), 409, "tournament_full")
    refused(dan.post(path(cup, "leave")), 403, "not_entered")
    for route in ("start", "abort"):
        refused(ben.post(path(cup, route)), 403, "not_organiser")
    refused(ben.http.delete(path(cup, "entrants/cat")), 403, "not_organiser")
    refused(ana.http.delete(path(cup, "entrants/dan")), 404, "not_found")
    assert list(column(ok(ana.http.delete(path(cup, "entrants/CAT"))), "rank")) == ["ben"]
    refused(cat.post(path(cup, "join")), 403, "removed")
    refused(ana.post(path(cup, "start")), 409, "too_few_entrants")
    ok(ben.post(path(cup, "leave")), 204)
    for player in (dan, ben):
        ok(player.post(path(cup, "join")))
    for _ in range(2):
        assert list(column(ok(ana.post(path(cup, "start"), key="k")), "rank")) == ["dan", "ben"]
    refused(ana.post(path(cup, "start")), 409, "tournament_not_waiting")
    refused(ana.post(path(cup, "join")), 409, "tournament_not_waiting")


def test_a_private_tournament_and_its_games_are_for_its_people(ana, ben, cat, dan, player):
    eve, stranger = player("eve"), player("stranger")
    cup = announce(ana, [ben, cat, dan, eve], visibility="private", table_size=2)
    code = cup["invite_code"]
    assert ok(stranger.get(path(cup), invite_code=code.upper()))["invite_code"] is None
    refused(stranger.post(path(cup, "join"), invite_code="wrong"), 404, "not_found")
    assert (listed(stranger), listed(ben), listed(ana, mine="true")) == ([], ["Cup"], ["Cup"])
    ok(ana.post(path(cup, "start")))
    refused(stranger.get(path(cup), invite_code=code), 404, "not_found")
    refused(stranger.get(path(cup, "games"), invite_code=code), 404, "not_found")
    refused(stranger.post(path(cup, "join"), invite_code=code), 409, "tournament_not_waiting")
    assert len(games(ben, cup)) == 2
    for game in games(ana, cup):
        assert (game["you"], game["tournament"]) == (None, {"id": cup["id"], "stage": 1})
        assert ben.view(game)["id"] == game["id"]
        assert ana.log(game)[-1]["hands"] == [None, None]
        refused(stranger.ask(game, invite_code=code), 404, "not_found")


def test_the_worker_starts_it_on_time_or_gives_up(clock, ana, ben, cat):
    at = (clock.now + timedelta(hours=1)).isoformat()
    cups = [announce(ana, entrants, starts_at=at) for entrants in ([ben, cat], [ben])]
    cups.append(announce(ana, [ben, cat]))

    def states():
        run_worker()
        return [Tournament.objects.get(pk=cup["id"]) for cup in cups]

    assert [cup.status for cup in states()] == ["waiting"] * 3
    clock.advance(hours=1)
    assert [(cup.status, cup.end_reason) for cup in states()] == [
        *[("active", ""), ("aborted", "too_few_entrants"), ("waiting", "")]
    ]
    clock.advance(days=30)
    assert states()[2].end_reason == "expired"


def test_limits_and_a_mute(ana, ben, settings, clock):
    settings.LIMITS, settings.RATE_LIMITS = "open_tournaments=1", True
    announce(ana, [ana])
    refused(ana.post("tournaments/", name="Second"), 409, "too_many_tournaments")
    refused(ana.post(path(announce(ben), "join")), 409, "too_many_tournaments")
    sanctions.mute(ben.user, clock.now + timedelta(days=1), "Spam")
    refused(ben.post("tournaments/", name="Loud"), 403, "muted")


def test_an_account_exports_its_tournaments_and_takes_its_words_along(ana, ben, cat):
    running = started(ana, [ben, cat], name="Ana's cup")
    waiting, entered = announce(ana, [ben]), announce(ben, [ana, cat])
    export = ok(ana.get("me/export/"))
    assert [cup["name"] for cup in export["tournaments_organised"]] == ["Ana's cup", "Cup"]
    assert [entry["tournament"] for entry in export["tournaments_entered"]] == [entered["id"]]
    ok(ana.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    run_worker()
    after = read(ben, running)
    assert (after["status"], after["organiser"], after["name"]) == ("active", None, "A tournament")
    assert read(ben, waiting)["status"] == "aborted"
    assert list(column(read(ben, entered), "rank")) == ["cat"]
    assert read(ben, entered)["entrants"] == 1
    assert "deleted their account" in told(ben)[0]


def test_a_link_shows_what_it_leads_to_with_no_token(ana, ben, cat, settings):
    cup, anyone = announce(ana, [ben, cat], visibility="private"), local_client()

    def preview(code=cup["invite_code"]):
        return anyone.get(path(cup, "preview"), params={"invite_code": code})

    seen = ok(preview())
    assert seen == seen | {"state": "open", "host": "ana", "name": "Cup", "entrants": 2}
    for code in ("", "wrong"):
        refused(preview(code), 404, "not_found")
    ok(ana.post(path(cup, "start")))
    assert ok(preview())["state"] == "started"
    ok(patch(ana, cup, late_entry=True))
    assert ok(preview())["state"] == "open"
    ok(ana.post(path(cup, "abort")))
    assert ok(preview())["state"] == "closed"
    settings.LIMITS = "preview=1/1h"
    refused(preview(), 429, "rate_limited")


def test_someone_whom_the_organiser_has_blocked_cannot_join(ana, ben):
    ok(ana.post("me/blocks/", username="ben"), 201)
    refused(ben.post(path(announce(ana), "join")), 403, "blocked")


def test_whoever_is_removed_before_the_start_is_shown_so_and_can_be_let_back(ana, ben, cat):
    cup = announce(ana, [ben, cat], visibility="private")
    ok(ana.http.delete(path(cup, "entrants/ben")))
    seen = read(ben, cup)
    assert (seen["you"]["state"], seen["standings"], seen["invite_code"]) == ("removed", [], None)
    assert (seen["entrants"], len(told(ben))) == (1, 1)
    refused(ben.post(path(cup, "join")), 403, "removed")
    refused(ben.get(path(cup, "posts")), 404, "not_found")
    for _ in range(2):
        back = ok(ana.post(path(cup, "entrants"), username="Ben"))
        assert (back["entrants"], column(back, "state")["ben"]) == (2, "playing")


def test_a_latecomer_sees_the_games_and_is_paired_from_the_next_stage(ana, ben, cat, dan):
    cup = started(ana, [ben, cat], visibility="private", late_entry=True, stages=2)
    joined = ok(dan.post(path(cup, "join"), invite_code=cup["invite_code"]))
    assert (column(joined, "points")["dan"], len(games(dan, cup))) == (0, 1)
    resign(ben, cup)
    run_worker()
    assert set(names(games(dan, cup, stage=2)[0])) == {"ben", "cat", "dan"}
    refused(ana.post(path(cup, "join")), 409, "tournament_not_waiting")


def test_leaving_after_the_game_lets_it_count(ana, ben, cat, dan):
    cup = started(ana, [ben, cat, dan])
    ok(ben.post(path(cup, "leave"), after_game=True), 204)
    assert not any(seat["forfeited"] for seat in games(ben, cup)[0]["seats"])
    for player in (cat, dan):
        resign(player, cup)
    last = read(ana, cup)["standings"][-1]
    assert (last["username"], last["points"], last["rank"]) == ("ben", 1, 3)


@pytest.mark.parametrize("table_size", [2, 3])
def test_leaving_before_one_has_seen_a_deal_costs_no_rating_once_in_30_days(
    clock, ana, ben, cat, table_size
):
    def cost_of_leaving(minutes=4, move=False, plan=False):
        people = [ana, ben, cat][:table_size]
        cup = started(ben, people, game={"rated": True, "turn_seconds": 600})
        [game] = games(ana, cup)
        while move and not any(
            entry.get("by") and entry["seat"] == names(game).index("ana") for entry in ana.log(game)
        ):
            move_once(people, game)
        if plan:
            ok(ana.http.put(f"games/{game['id']}/plan/", json={"round": 1, "cards": []}))
        clock.advance(minutes=minutes)
        ok(ana.post(path(cup, "leave")), 204)
        for other in people[2:]:
            resign(other, cup)
        return ana.view(game)["seats"][names(game).index("ana")]["rating_change"]

    assert cost_of_leaving(minutes=6) < 0
    assert cost_of_leaving(move=True) < 0
    assert cost_of_leaving(plan=True) < 0
    assert cost_of_leaving() == 0
    assert cost_of_leaving() < 0
    wait(clock, days=30)
    assert cost_of_leaving() == 0
    assert list(standings.faults()) == []


def test_the_lists_make_as_many_queries_for_a_hundred_rows_as_for_one(ana):
    cup = announce(ana, table_size=2)
    row = Tournament.objects.values().get()
    others = Tournament.objects.bulk_create(Tournament(**row | {"id": uuid4()}) for _ in range(99))
    users = User.objects.bulk_create(User(username=f"player{number}") for number in range(200))
    entries = [(cup["id"], user) for user in users] + [(other.pk, users[0]) for other in others]
    Entrant.objects.bulk_create(
        Entrant(tournament_id=id_, user=user, joined_at=row["created_at"]) for id_, user in entries
    )
    ok(ana.post(path(cup, "start")))

    def queries(route, limit, query):
        with CaptureQueriesContext(connection) as made:
            assert len(ok(ana.get(route, limit=limit, **query))["results"]) == limit
        return len(made)

    for route, query in (("tournaments/", {"standings": "false"}), (path(cup, "games"), {})):
        assert queries(route, 1, query) == queries(route, 100, query)
