import random
from collections import Counter
from unittest.mock import Mock
from uuid import UUID

import pytest

from accounts.auth.tokens import Claim
from games.bots import medium
from games.engine.moves import move_body
from games.engine.sight import seat_view
from games.integrity import checking, repair
from games.live.feeds import GameFeed, InboxFeed, Look
from games.models import MoveLogEntry, Seat
from games.play import fast_path, upkeep
from games.records.verify import BadRecord, verify
from games.store import recent, wakeups
from games.store.load import load
from tests.engine.positions import any_table
from tests.support.clock import work
from tests.support.decks import QUICK, stacked
from tests.support.players import address, ok, refused, seat_all, sensible

# Ben is on turn. He has three playable cards, and then Ana has two.
CHOICE = stacked("6S 7S 3D 4D 5D 6D 7D | 3S 4S 5S 3H 4H 6H 7H", "9S")
SUITS = ["clubs", "diamonds", "hearts", "spades"]


def put(player, game, cards="", **body):
    cards = cards.split() if isinstance(cards, str) else cards
    return player.http.put(address(game, "plan"), json={"round": 1, "cards": cards} | body)


def accept(player, game):
    return ok(put(player, game, **ok(player.ask(game, "plan/offer"))))


def end(player, game):
    return player.http.delete(address(game, "plan"))


def since(player, game):
    return player.log(game)[game["version"] :]


def inbox(player):
    return ok(player.get("me/games/", your_turn="true"))["results"]


@pytest.fixture
def game(ana, ben):
    return seat_all([ana, ben], decks=[CHOICE], turn_seconds=60)


def test_a_plan_takes_the_current_turn_and_loses_the_card_that_it_plays(ana, ben, game):
    view = ok(put(ben, game, "3h 5♠ 4S 3S"))
    plan = {"round": 1, "cards": ["3H", "5S", "4S", "3S"], "suits": {}, "stop_at": 0}
    assert (view["version"], view["you"]["plan"]) == (game["version"], plan)
    assert (view["you"]["your_turn"], inbox(ben)) == (False, [])
    assert work() == 1
    [played] = since(ana, game)
    assert (played["card"], played["by"], played["planned"]) == ("5S", "player", True)
    assert "auto" not in played
    ana.move(game, "play", "6S")
    assert ben.move(game, "play", "3S")["game"]["you"]["plan"]["cards"] == ["3H", "4S"]
    checking.check(UUID(game["id"]))


def test_a_turn_that_the_plan_leaves_waits_on_its_usual_clock(ben, game):
    ok(put(ben, game, "3S 4S"))
    work()
    [waiting] = inbox(ben)
    assert (waiting["version"], waiting["round"]) == (game["version"], game["round"])
    assert waiting["you"]["plan"]["cards"] == ["3S", "4S"]


def test_ending_a_plan_hands_the_turn_back(ben, game):
    accept(ben, game)
    for _ in range(2):
        ok(end(ben, game), 204)
    work()
    [waiting] = inbox(ben)
    assert (waiting["version"], waiting["you"]["plan"]) == (game["version"], None)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"cards": "3S 3s"}, "cards"),
        ({"cards": "3X"}, "cards"),
        ({"cards": None}, "cards"),
        ({"round": None}, "round"),
        ({"stop_at": -1}, "stop_at"),
        ({"cards": "3S", "suits": {"3S": "clubs"}}, "suits"),
        ({"cards": "3S", "suits": {"8S": "clubs"}}, "suits"),
        ({"cards": "8S", "suits": {"8S": "cups"}}, "suits"),
        ({"cards": "8S", "suits": {"8S": "clubs", "8s": "hearts"}}, "suits"),
        ({"suits": ["clubs"]}, "suits"),
    ],
)
def test_a_bad_plan_is_named_and_leaves_the_old_one(ana, game, body, field):
    old = accept(ana, game)
    assert list(refused(put(ana, game, **body), 400, "invalid")["errors"]) == [field]
    assert ana.view(game) == old


def test_only_a_playing_seat_plans_and_only_its_hand_and_round(ana, ben, cat, dan):
    refused(put(ana, ana.create()), 409, "game_not_active")
    game = seat_all([ana, ben, cat])
    refused(put(ana, game, round=2), 409, "stale_version")
    refused(put(ana, game, ben.view(game)["you"]["hand"]), 422, "card_not_in_hand")
    refused(put(dan, game), 403, "not_seated")
    refused(dan.ask(game, "plan/offer"), 403, "not_seated")
    for player in (ana, cat):
        accept(player, game)
    assert ok(cat.act(game, "resign"))["you"]["plan"] is None
    refused(put(cat, game), 403, "forfeited")
    ok(ben.act(game, "resign"))
    assert ana.view(game)["you"]["plan"] is None
    refused(put(ana, game), 409, "game_not_active")


def test_a_run_of_turns_is_one_commit_and_plans_end_with_the_round(ana, ben):
    game = seat_all([ana, ben], decks=[QUICK], rules={"target_score": 1000})
    ok(put(ana, game, "3C 4C 5C 6C 7C 9C 8D"))
    ok(put(ben, game, "QS QH QD QC KC JC 10C"))
    assert work() == 1
    assert [entry["type"] for entry in since(ana, game)] == [*["play"] * 9, "round_end", "deal"]
    assert [player.view(game)["you"]["plan"] for player in (ana, ben)] == [None, None]
    checking.check(UUID(game["id"]))


def test_a_run_is_bounded(ana, ben, monkeypatch):
    monkeypatch.setattr(upkeep, "MAX_TURNS", 4)
    game = seat_all([ana, ben], decks=[QUICK], max_rounds=1)
    ok(put(ana, game, "3C 4C 5C 6C 7C 9C 8D"))
    ok(put(ben, game, "QS QH QD QC KC JC 10C"))
    assert upkeep.attend(UUID(game["id"])).version == game["version"] + 4
    assert work() == 2
    assert ana.view(game)["winner"] == 1


def test_a_late_turn_follows_the_plan_and_planned_moves_keep_the_count(clock, ana, ben, game):
    ok(put(ben, game, "3H 4S 5S", stop_at=7))
    clock.advance(seconds=60)
    work()
    [late] = since(ana, game)
    assert (late["card"], late["by"], "planned" in late) == ("4S", "timeout", False)
    accept(ben, game)
    ana.move(game, "play", "6S")
    work()
    assert since(ana, game)[-1]["planned"]
    assert ana.view(game)["seats"][1]["timeouts"] == 1
    checking.check(UUID(game["id"]))


@pytest.mark.parametrize("limit", [None, 60])
def test_a_late_turn_with_no_plan_keeps_the_eight(clock, ana, ben, limit):
    deck = stacked("6S 7S | 8S 8H 8D 8C 5S 3H 4H", "9S")
    games = [
        seat_all([ana, ben], decks=[deck], turn_seconds=60, time_limit_seconds=limit)
        for _ in range(4)
    ]
    view = seat_view(load(UUID(games[0]["id"])).game, 1)
    assert move_body(medium.choose(view, random))["card"] == "5S"
    clock.advance(seconds=60)
    work()
    assert {since(ana, game)[0]["card"] for game in games} == {"5S"}


def test_the_time_limit_plays_the_round_out_by_the_plans(clock, ana, ben):
    game = seat_all([ana, ben], decks=[CHOICE], time_limit_seconds=60)
    ok(put(ben, game, "3S", stop_at=7))
    ok(put(ana, game, "3D", stop_at=7))
    clock.advance(seconds=60)
    work()
    first, second, *_ = since(ana, game)
    assert [(each["card"], each["by"]) for each in (first, second)] == [
        *[("3S", "timeout"), ("3D", "timeout")]
    ]
    checking.check(UUID(game["id"]))


def test_a_table_where_all_have_plans_and_nobody_returns_ends(clock, ana, ben, cat):
    rules = {"target_score": 1000, "reshuffle": True}
    view = seat_all([ana, ben, cat], turn_seconds=60, rules=rules)
    for player in (ana, ben, cat):
        accept(player, view)
    while work() + 1 and (view := ana.view(view))["status"] == "active":
        clock.advance(seconds=60)
    assert view["end_reason"] == "forfeit"
    checking.check(UUID(view["id"]))


def by_the_contract(view, plan):
    """Which rule applies to a turn and the move that it gives, from its player's view alone."""
    you = view["you"]
    *plays, draw_or_pass = you["legal_moves"]
    playable = {play["card"] for play in plays}
    if not playable:
        return "nothing to play", (draw_or_pass["action"], None, None)
    own = {suit[0].upper(): suit for suit in SUITS}
    if len(playable) == 1 and (len(you["hand"]) == 1 or plays[0]["card"][0] != "8"):
        return "one card", ("play", plays[0]["card"], own[plays[0]["card"][-1]])
    rivals = [seat["card_count"] for seat in view["seats"] if seat["seat"] != you["seat"]]
    if min(rivals) <= plan["stop_at"]:
        return "stopped", None
    if playable - set(plan["cards"]):
        return "something new", None
    card = next(card for card in plan["cards"] if card in playable)
    if not any(play["card"] == card and "suit" in play for play in plays):
        return "first", ("play", card, own[card[-1]])
    if card in plan["suits"]:
        return "named", ("play", card, plan["suits"][card])
    held = [own[other[-1]] for other in you["hand"] if other[0] != "8"]
    return "longest", ("play", card, max(SUITS, key=held.count))


def any_plan(view, rng):
    cards = [card for card in view["you"]["hand"] if rng.random() < 0.95]
    rng.shuffle(cards)
    suits = {card: rng.choice(SUITS) for card in cards if card[0] == "8" and rng.random() < 0.5}
    return {"round": 1, "cards": cards, "suits": suits, "stop_at": rng.choice([0, 0, 2])}


def test_over_random_games_and_rules_a_plan_makes_just_the_contracts_moves(player, monkeypatch):
    monkeypatch.setattr(upkeep, "MAX_TURNS", 1)
    rng, met = random.Random(1), Counter()
    people = [player(f"player{number}") for number in range(4)]
    for _ in range(6):
        rules, seats = any_table(rng)
        players = people[:seats]
        game = seat_all(players, rules=rules._asdict(), max_rounds=1)
        plans = [any_plan(each.view(game), rng) for each in players]
        for each, plan in zip(players, plans, strict=True):
            ok(put(each, game, **plan))
        while not (table := load(UUID(game["id"]))).over:
            seat = table.game.round.turn
            view = players[seat].view(game)
            assert view["you"]["plan"] == plans[seat]
            rule, move = by_the_contract(view, plans[seat])
            met[rule] += 1
            assert view["you"]["your_turn"] == (move is None)
            upkeep.attend(table.id)
            made = ok(players[seat].ask(game, "log", after=view["version"]))["entries"]
            if move:
                assert (made[0]["type"], made[0].get("card"), made[0].get("suit")) == move
                assert all(e["planned"] and "auto" not in e for e in made if "by" in e)
            else:
                assert made == []
                made = players[seat].move(game, **sensible(view, rng))["entries"]
            for card in {entry.get("card") for entry in made} & set(plans[seat]["cards"]):
                plans[seat]["cards"].remove(card)
                plans[seat]["suits"].pop(card, None)
        checking.check(table.id)
    assert len(met) == 7


@pytest.mark.parametrize("interference", ["move", "change", "end"])
def test_a_player_who_gets_in_first_overrules_the_plan(ana, ben, game, monkeypatch, interference):
    ok(put(ben, game, "5S 4S 3S"))
    follow = upkeep._play_for_people

    def slowly(draft):
        follow(draft)
        monkeypatch.setattr(upkeep, "_play_for_people", follow)
        if interference == "move":
            ben.move(game, "play", "3S")
        elif interference == "change":
            ok(put(ben, game, "3S 4S 5S"))
        else:
            ok(end(ben, game), 204)

    monkeypatch.setattr(upkeep, "_play_for_people", slowly)
    work()
    made = [(entry["card"], "planned" in entry) for entry in since(ana, game)]
    assert made == {"move": [("3S", False)], "change": [("3S", True)], "end": []}[interference]


def test_a_table_cached_before_a_plan_was_set_does_not_undo_it(ana, ben, game):
    ben.move(game, "play", "3S")
    assert recent.latest(UUID(game["id"])).places[1].plan is None
    ok(put(ben, game, "5S 4S 6H"))
    ana.move(game, "play", "6S")
    work()
    assert since(ana, game)[-1]["card"] == "5S"


def test_a_follower_of_a_move_has_the_plan_that_is_stored(ben, game, monkeypatch):
    game_id, payloads = UUID(game["id"]), []
    monkeypatch.setattr(wakeups, "tell_this_process", lambda each: payloads.append(each.payload))
    ok(put(ben, game, "3S 3H"))
    before = load(game_id)
    ben.move(game, "play", "3S")
    recent.evict(game_id)
    recent.put(recent.Step(before))
    assert fast_path.follow(game_id, wakeups.read_move(payloads[-1])).table == load(game_id)


def test_a_wake_up_holds_no_plan_and_no_planned_move(ana, ben, game, monkeypatch):
    payloads = []
    monkeypatch.setattr(wakeups, "tell_this_process", lambda each: payloads.append(each.payload))
    accept(ben, game)
    work()
    ids = {UUID(game["id"]).hex, str(ana.user.pk), str(ben.user.pk)}
    assert [set(payload.split()) for payload in payloads] == [ids, ids]


class Listener:
    """A player's streams of a game and of their inbox."""

    def __init__(self, player, table):
        claim = Claim("", player.user.pk)
        self.feed = GameFeed(claim, table, table.version, "")
        self.inboxes = [InboxFeed(claim, whole_views=whole) for whole in (False, True)]
        self.hears(table)

    def hears(self, table):
        self.feed.outlet = Mock()
        self.feed.update(table, (), ())
        written = [call.args[0] for call in self.feed.outlet.write.call_args_list]
        return b"".join([*written, *(feed.event(table) for feed in self.inboxes)])


def test_nothing_that_another_viewer_gets_changes_with_a_plan(ana, ben, cat, game):
    def seen():
        paths = [address(game, route) for route in ("", "log", "replay", "preview")]
        paths += ["games/?status=active", "me/games/", "me/games/?your_turn=false", "me/notices/"]
        replies = [other.http.get(path) for other in (ana, cat) for path in paths]
        assert {reply.status_code for reply in replies} == {200}
        return [(reply.content, reply.headers.get("ETag")) for reply in replies]

    game_id, before = UUID(game["id"]), seen()
    owner, *others = (Listener(each, load(game_id)) for each in (ben, ana, cat))
    for change in (lambda: put(ben, game, "3S"), lambda: accept(ben, game), lambda: end(ben, game)):
        change()
        assert seen() == before
        assert [other.hears(load(game_id)) for other in others] == [b"", b""]
        heard = owner.hears(load(game_id))
        assert b"game_changed" in heard
        assert b'"plan":' in heard


def test_a_stream_whose_own_plan_a_move_has_changed_hears_nothing_of_a_rivals(ana, ben, game):
    game_id = UUID(game["id"])
    ok(put(ben, game, "3S 3H"))
    listener = Listener(ben, load(game_id))
    ben.move(game, "play", "3S")
    step = recent._games[game_id][-1]
    listener.feed.follow(*step, Look.of(step.table))
    for feed in listener.inboxes:
        feed.event(step.table)
    ok(put(ana, game, "6S"))
    assert listener.hears(load(game_id)) == b""


def test_a_plan_is_in_its_owners_export_alone(ana, ben, game):
    plan = accept(ana, game)["you"]["plan"]
    [own], [other] = (ok(player.get("me/export/"))["games"] for player in (ana, ben))
    assert (own["you"]["plan"], other["you"]["plan"]) == (plan, None)


def test_the_checkers_refuse_a_false_planned(ana, ben, game):
    [drawn] = ben.move(game, "draw")["entries"]
    row = MoveLogEntry.objects.filter(game=game["id"], seq=drawn["seq"])
    fields = row.get().fields
    row.update(fields=fields | {"planned": True})
    with pytest.raises(checking.Fault, match="no plan makes that move"):
        checking.check(UUID(game["id"]))
    row.update(fields=fields)
    accept(ben, game)
    work()
    ok(ana.act(game, "resign"))
    record = ok(ana.ask(game, "record"))
    verify(record)
    assert record["log"][drawn["seq"]]["planned"]
    for at, change, complaint in [
        (drawn["seq"] - 1, {"planned": True}, "no plan makes that move"),
        (drawn["seq"], {"planned": 1}, "expected true"),
        (drawn["seq"], {"by": "timeout"}, "a plan moves for a player"),
        (drawn["seq"], {"auto": True}, "auto: expected nothing"),
        (0, {"planned": True}, "planned: expected nothing"),
    ]:
        log = list(record["log"])
        log[at] = log[at] | change
        with pytest.raises(BadRecord, match=complaint):
            verify(record | {"log": log})
    with pytest.raises(BadRecord, match="this format has no plans"):
        verify(record | {"format_version": 1})


@pytest.mark.parametrize("damage", [[], {"cards": ["3S"]}, {"cards": [[]]}, {"cards": ["3X"]}])
def test_rebuilding_keeps_a_sound_plan_and_gives_up_a_damaged_one(ana, ben, game, damage):
    plan = accept(ana, game)["you"]["plan"]
    stored = plan | damage if damage and damage != {"cards": ["3S"]} else damage
    Seat.objects.filter(game=game["id"], number=1).update(plan=stored)
    assert ana.ask(game).json()["code"] == "game_damaged"
    repair.rebuild(UUID(game["id"]))
    assert [player.view(game)["you"]["plan"] for player in (ana, ben)] == [plan, None]
