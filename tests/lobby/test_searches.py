"""Quick matches that are cancelled, interrupted and taken up again."""

import random
from datetime import timedelta

import pytest

from games.engine.rules import Rules
from games.integrity import checking
from games.lobby.merging import merge_searches
from games.models import Game, Seat
from games.records.verify import BadRecord, verify
from tests.lobby.test_quick_match import match
from tests.support.players import PASSWORD, address, ok, refused

UNUSUAL = {
    **{"draw_two": False, "skip": False, "reverse": False, "eights": "anytime"},
    **{"draw": "once_and_pass", "target_score": 50, "hand_size": 5, "penalty": "stack"},
    **{"reshuffle": True, "skip_rank": "J", "reverse_rank": "K", "scoring": "lowest_wins"},
}


def leave(player, game):
    ok(player.act(game, "leave"), 204)


def names(game):
    return [seat["username"] for seat in game["seats"]]


def go_away(player, clock):
    ok(player.post("me/away/", until=(clock.now + timedelta(days=2)).isoformat()))


def come_back(player):
    ok(player.http.delete("me/away/"), 204)


def every_game_is_sound():
    for game_id in Game.objects.values_list("id", flat=True):
        checking.check(game_id)


@pytest.mark.parametrize(
    "terms",
    [
        {"time_limit_seconds": 2},
        {"max_rounds": 1},
        *({"rules": {name: UNUSUAL[name]}} for name in Rules._fields),
    ],
    ids=str,
)
def test_nobody_gets_a_limit_or_a_rule_that_they_did_not_ask_for(ana, ben, cat, terms):
    table = ana.create(**terms)
    match(ben, 201)
    assert match(cat, **terms)["id"] == table["id"]


def test_the_first_to_have_sat_down_becomes_the_host(ana, ben, cat, dan):
    game = match(ana, 201, players=5)
    for player in (ben, cat):
        match(player)
    leave(ben, game)
    match(ben)
    leave(ana, game)
    view = match(dan)
    assert (view["host"], names(view)) == ("cat", ["dan", "ben", "cat", None, None])
    for player in (ben, dan):
        refused(player.act(game, "start"), 403, "not_host")
    refused(cat.http.delete(address(game, "seats/2")), 400, "invalid")
    ok(cat.http.delete(address(game, "seats/0")))
    assert ok(cat.act(game, "start", entropy="mine"))["fairness"]["entropy"][2] == "mine"
    for player in (ben, cat):
        ok(player.act(game, "resign"))
    verify(ok(cat.ask(game, "record")))
    every_game_is_sound()
    assert ok(ana.get("me/games/"))["results"] == []


def test_a_table_outlives_its_hosts_account(ana, ben):
    game = ben.join(ana.create())
    ok(ana.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    assert (ben.view(game)["status"], ben.view(game)["host"]) == ("waiting", "ben")


@pytest.mark.parametrize(
    "terms", [{"visibility": "private"}, {"visibility": "public", "invite": ["cat"]}]
)
def test_a_private_table_or_one_with_an_invitation_closes_with_its_host(ana, ben, cat, terms):
    game = ana.create(**terms)
    ben.join(game, invite_code=game["invite_code"])
    leave(ana, game)
    assert ana.view(game)["end_reason"] == "host_left"
    assert len(ok(ana.get("me/games/"))["results"]) == 1


def test_a_search_that_is_cancelled_alone_is_in_no_history(ana, ben):
    game = ana.create()
    match(ben)
    for player in (ana, ben):
        leave(player, game)
    leave(ana, match(ana, 201))
    for player in (ana, ben):
        assert ok(player.get("me/games/"))["results"] == []
    assert ok(ana.get("games/", status="waiting"))["results"] == []
    every_game_is_sound()


def test_nobody_joins_a_record_after_its_last_person_has_left(ana):
    leave(ana, game := match(ana, 201))
    record = ok(ana.ask(game, "record"))
    joined, left, ended = record["log"]
    record["log"] = [joined, left, joined | {"seq": 3}, ended | {"seq": 4}]
    with pytest.raises(BadRecord, match="the last person has left"):
        verify(record)


def test_searches_that_an_absence_kept_apart_are_merged(clock, ana, ben):
    older = match(ana, 201, players=2, entropy="a")
    go_away(ana, clock)
    newer = match(ben, 201, players=2, entropy="b")
    lobby = {game["host"]: game["seats"][0] for game in ok(ben.get("games/"))["results"]}
    assert (bool(lobby["ana"]["away_until"]), lobby["ben"]["away_until"]) == (True, None)
    assert not merge_searches()
    clock.advance(days=2)
    assert merge_searches()
    [game] = ok(ben.get("me/games/"))["results"]
    [emptied] = {older["id"], newer["id"]} - {game["id"]}
    assert (game["status"], sorted(game["fairness"]["entropy"])) == ("active", ["a", "b"])
    assert ben.log(emptied)[1]["moved_to"] == game["id"]


def test_asking_again_moves_a_lone_search_but_no_seat_that_was_chosen(ana, ben, cat, dan):
    match(ana, 201)
    pair = match(ben, 201, players=2)
    assert match(ana)["id"] == pair["id"]
    chosen, _ = cat.create(), dan.create()
    assert match(cat)["id"] == chosen["id"]
    assert not merge_searches()


@pytest.mark.parametrize("seed", range(4))
def test_in_any_order_those_whose_wishes_fit_end_up_at_one_table(clock, player, seed):
    rng, sizes, searching, away = random.Random(seed), {}, set(), set()
    for number in range(7):
        sizes[player(f"player{number}")] = 4 if number < 5 else 3

    def waiting():
        seats = Seat.objects.filter(status="waiting", user__isnull=False)
        return dict(seats.values_list("user__username", "game"))

    for _ in range(45):
        clock.advance(seconds=1)
        who, act = rng.choice(list(sizes)), rng.choice(["ask", "ask", "leave", "travel"])
        dealt = set(Seat.objects.filter(status="active"))
        if act == "ask":
            assert who.post("games/match/", players=sizes[who]).status_code in (200, 201)
            searching.add(who.name)
        elif act == "leave" and who.name in searching:
            leave(who, waiting()[who.name])
            searching.remove(who.name)
        elif act == "travel":
            come_back(who) if who.name in away else go_away(who, clock)
            away ^= {who.name}
        while merge_searches():
            pass
        searching -= {s.user.username for s in set(Seat.objects.filter(status="active")) - dealt}
        tables = waiting()
        assert set(tables) == searching
        held_up = {tables[name] for name in away & searching}
        for size in (3, 4):
            theirs = {tables.get(each.name) for each in sizes if sizes[each] == size}
            assert len(theirs - held_up - {None}) <= 1
    every_game_is_sound()
