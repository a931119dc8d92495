"""Quick matches that are cancelled, interrupted and taken up again."""

import random
from datetime import timedelta

import pytest

from games.engine.rules import HOUSE_RULES, Rules
from games.integrity import checking
from games.lobby import merging, quick_match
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
        {"rules": {"draw": "once_and_play"}},
        *({"rules": {name: UNUSUAL[name]}} for name in HOUSE_RULES),
    ],
    ids=str,
)
def test_nobody_gets_a_limit_or_a_rule_that_they_did_not_ask_for(ana, ben, cat, terms):
    table = ana.create(**terms)
    match(ben, 201)
    assert match(cat, **terms)["id"] == table["id"]


@pytest.mark.parametrize("name", [name for name in Rules._fields if name not in HOUSE_RULES])
def test_an_option_of_the_rule_sheet_that_is_left_out_may_be_anything(ana, ben, name):
    table = ana.create(rules={name: UNUSUAL[name]})
    assert match(ben)["id"] == table["id"]


def test_a_search_for_any_options_meets_a_later_one_that_names_some(ana, ben):
    match(ana, 201, players=2)
    later = match(ben, 201, players=2, rules={"skip": False})
    assert merging.merge_searches()
    assert names(ana.view(later)) == ["ben", "ana"]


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
    match(ana, 201, players=4)
    pair = match(ben, 201, players=2)
    assert match(ana)["id"] == pair["id"]
    chosen, _ = cat.create(), dan.create()
    assert match(cat)["id"] == chosen["id"]
    assert not merge_searches()


@pytest.mark.parametrize(
    "wishes", [{"players": 2}, {"players": 6}, {"players": 3, "turn_seconds": 3600}], ids=str
)
def test_a_later_search_sets_what_an_earlier_one_left_open(ana, ben, wishes):
    first = match(ana, 201)
    assert match(ben, **wishes)["id"] == first["id"]
    game = ana.view(first)
    assert (game | {"players": len(game["seats"])}).items() >= wishes.items()
    assert (game["status"] == "active") == (wishes["players"] == 2)
    if game["status"] == "waiting":
        ok(ana.act(game, "start"))
    for player in (ana, ben):
        player.act(game, "resign")
    verify(ok(ana.ask(game, "record")))
    every_game_is_sound()


def test_a_table_keeps_the_terms_that_anyone_at_it_chose(ana, ben, cat, dan):
    game = match(ana, 201)
    match(ben, 201, turn_seconds=60)
    match(cat, players=4)
    match(dan, 201, players=3)
    leave(cat, game)
    cat.join(game)
    match(dan, 201, players=5)
    leave(cat, game)
    match(ana, players=4)
    match(dan, 201, players=6)
    assert ana.view(game)["turn_seconds"] == game["turn_seconds"]
    assert names(ana.view(game)) == ["ana", None, None, None]


def test_a_refused_search_leaves_the_table_as_it_was(ana, ben, settings):
    game = match(ana, 201)
    ben.create(rated=True)
    settings.LIMITS = "open_games=1"
    refused(ben.post("games/match/", players=2), 409, "too_many_games")
    refused(ben.post("games/match/", players=8, rules={"hand_size": 10}), 400, "invalid")
    assert ana.view(game) == game


def test_a_table_that_was_changed_since_it_was_found_is_passed_by(ana, ben, cat, monkeypatch):
    game, sit = match(ana, 201), quick_match._sit

    def overtaken(*args):
        monkeypatch.setattr(quick_match, "_sit", sit)
        match(cat, players=6)
        return sit(*args)

    monkeypatch.setattr(quick_match, "_sit", overtaken)
    assert len(match(ben, 201, players=4)["seats"]) == 4
    assert names(ana.view(game)) == ["ana", "cat", None, None, None, None]


def test_a_search_for_any_size_is_moved_where_its_table_cannot_shrink(ana, ben, cat, dan):
    game = match(ana, 201)
    for player in (ben, cat):
        match(player)
    for player in (ben, cat):
        leave(player, game)
    pair = match(dan, 201, players=2)
    assert merge_searches()
    assert names(ana.view(pair)) == ["dan", "ana"]
    every_game_is_sound()


def test_whoever_comes_back_moves_and_the_other_keeps_their_table(clock, ana, ben):
    match(ana, 201)
    go_away(ana, clock)
    clock.advance(seconds=1)
    kept = match(ben, 201)
    come_back(ana)
    assert merge_searches()
    assert names(ben.view(kept))[:2] == ["ben", "ana"]


@pytest.mark.parametrize("kind", ["bot account", "named token"])
def test_a_program_keeps_its_table_until_it_asks_again(player, kind):
    one, other, third = (
        player(name, is_bot_account=kind == "bot account") for name in ("one", "other", "third")
    )
    for each in (one, other, third) if kind == "named token" else ():
        token = ok(each.post("me/tokens/", name="script"), 201)["token"]
        each.http.headers["Authorization"] = f"Bearer {token}"
    ok(one.post("me/blocks/", username="other"), 201)
    shared, alone = match(one, 201), match(other, 201)
    match(third)
    ok(one.http.delete("me/blocks/other/"), 204)
    assert not merge_searches()
    assert match(one)["id"] == shared["id"], "It would take the third along."
    assert names(other.view(alone))[0] == "other"
    assert names(match(other)) == ["one", "third", "other", None]


@pytest.mark.parametrize("seed", range(4))
def test_in_any_order_those_whose_wishes_fit_end_up_at_one_table(clock, player, seed):
    rng, sizes, searching, away = random.Random(seed), {}, set(), set()
    for number in range(7):
        sizes[player(f"player{number}")] = (4, 4, 4, 3, 3, None, None)[number]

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
        choosy = {tables.get(each.name) for each in sizes if sizes[each]}
        free = set(tables.values()) - held_up
        assert len(free) <= 1 or free <= choosy, "Those who would take any size have joined others."
        taken = Seat.objects.filter(user__isnull=False).values_list(
            "user__username", "game__players"
        )
        wanted = {each.name: size for each, size in sizes.items()}
        assert all(wanted[name] in (None, size) for name, size in taken)
    every_game_is_sound()
