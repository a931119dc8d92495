from collections import defaultdict
from datetime import timedelta
from fractions import Fraction
from statistics import mean
from uuid import UUID

import pytest

from accounts.models import Block, Letter
from accounts.sanctions import services as sanctions
from games.integrity import checking
from games.moderation.services import tables as moderation
from games.play import upkeep
from games.tournaments import messages, pairing, stages
from games.tournaments.dealing import Deal
from tests.moderation.desk import last_audit
from tests.support.players import PASSWORD, ok, refused, sensible
from tests.tournaments.steps import (
    announce,
    column,
    games,
    mails,
    move_once,
    names,
    patch,
    path,
    read,
    resign,
    run_worker,
    started,
    time_up,
    told,
)


def worked_out(played, byes, gone):
    """The standings by the manual, from nothing but the games' own views."""
    points, cards, opponents = defaultdict(Fraction, byes), defaultdict(int), defaultdict(list)
    for game in played:
        for seat in game["seats"]:
            name, others = seat["username"], [other for other in game["seats"] if other != seat]
            below = sum(other["rank"] > seat["rank"] for other in others)
            level = sum(other["rank"] == seat["rank"] for other in others)
            points[name] += 0 if seat["forfeited"] else (below + Fraction(level, 2)) / len(others)
            cards[name] += seat["score"]
            opponents[name] += [other["username"] for other in others]
    merit = {
        n: (n not in gone, points[n], mean(points[o] for o in opponents[n]), cards[n])
        for n in opponents
    }
    return {
        name: (1 + sum(other > own for other in merit.values()), float(own[1]))
        for name, own in merit.items()
    }


def test_with_odd_numbers_a_leaver_and_an_absentee(clock, ana, player):
    people = {name: player(name) for name in ("ben", "cat", "dan", "leaver", "absentee")}
    terms = {"turn_seconds": 60, "max_rounds": 2, "rules": {"draw": "once_and_pass"}}
    terms["rules"]["scoring"] = "winner_takes"
    cup = started(ana, people.values(), stages=5, table_size=2, game=terms)
    had_byes = defaultdict(int)
    while (cup := read(ana, cup))["status"] == "active":
        tables = games(ana, cup, stage=cup["stage"])
        seated = {name for game in tables for name in names(game)}
        playing = {name for name, state in column(cup, "state").items() if state == "playing"}
        for name in playing - seated:
            had_byes[name] += 1
        if "leaver" in seated:
            ok(people["leaver"].post(path(cup, "leave")), 204)
        for game in tables:
            if "absentee" not in names(game):
                move_once(people.values(), game)
                continue
            while (game := ana.view(game))["status"] == "active":
                mover = people[names(game)[game["round"]["turn"]]]
                if mover.name == "absentee":
                    clock.advance(seconds=60)
                    upkeep.attend(UUID(game["id"]))
                else:
                    mover.move(game, **sensible(mover.view(game)))
        time_up(clock)

    played = games(ana, cup)
    assert (cup["status"], cup["stage"], sum(had_byes.values()) > 0) == ("finished", 5, True)
    assert column(cup, "state") == dict.fromkeys(people, "playing") | {
        **{"leaver": "left", "absentee": "dropped"}
    }
    forfeits = defaultdict(list)
    for seat in (seat for game in played for seat in game["seats"]):
        forfeits[seat["username"]].append(seat["forfeited"])
    assert forfeits["leaver"] == [True]
    # The absentee may have met the leaver, who gave up first.
    assert forfeits["absentee"] in ([True] * 2, [False, True, True], [True, False, True, True])
    found = {line["username"]: (line["rank"], line["points"]) for line in cup["standings"]}
    assert found == worked_out(played, had_byes, {"leaver", "absentee"})
    assert [line["rank"] for line in cup["standings"]] == sorted(column(cup, "rank").values())
    for game in played:
        checking.check(UUID(game["id"]))


def test_the_next_stage_waits_for_the_last_game_and_standings_do_not(ana, ben, cat, dan):
    cup = started(ana, [ana, ben, cat, dan], table_size=2)
    people = {each.name: each for each in (ana, ben, cat, dan)}
    first, second = games(ana, cup)
    assert cup["you"]["game"] == next(g["id"] for g in (first, second) if "ana" in names(g))
    ok(people[names(first)[0]].act(first, "resign"))
    run_worker()
    cup = read(ana, cup)
    assert (cup["stage"], cup["standings"][0]["username"]) == (1, names(first)[1])
    ok(people[names(second)[0]].act(second, "resign"))
    run_worker()
    assert set(names(games(ana, cup, stage=2)[0])) == {names(first)[1], names(second)[1]}


def test_only_a_block_from_before_the_start_parts_two(clock, ana, ben, cat, dan):
    for name in ("ben", "cat"):
        ok(ana.post("me/blocks/", username=name), 201)
    clock.advance(hours=1)
    cup = started(dan, [ana, ben, cat, dan], table_size=2)
    clock.advance(seconds=1)
    Block.objects.create(blocker=ana.user, blocked=dan.user, created_at=clock.now)
    move_once([ana, ben, cat, dan], games(ana, cup)[0])
    time_up(clock)
    assert [set(names(game)) for game in games(ana, cup) if game["you"]] == [{"ana", "dan"}] * 2


def test_nothing_that_befalls_an_entrant_stalls_a_stage(clock, ana, player, settings, mod):
    people = {n: player(n) for n in ("gone", "banned", "benched", "away", "busy", "ousted")}
    settings.LIMITS, settings.RATE_LIMITS = "open_games=1", True
    people["busy"].create()
    ok(people["away"].post("me/away/", until=(clock.now + timedelta(days=29)).isoformat()))
    cup = started(ana, people.values(), table_size=6, game={"time_limit_seconds": 7 * 86400})
    move_once(people.values(), games(ana, cup)[0])
    ok(people["gone"].http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    sanctions.suspend(people["banned"].user, None, "For good")
    sanctions.suspend(people["benched"].user, clock.now + timedelta(days=10), "For a time")
    ok(ana.http.delete(path(cup, "entrants/ousted")))
    assert games(ana, cup)[0]["status"] == "active"
    clock.advance(days=7)
    run_worker()
    [second] = games(ana, cup, stage=2)
    assert set(names(second)) == {"away", "busy"}
    before = column(read(ana, cup), "points")
    move_once(people.values(), second)
    clock.advance(days=4)
    moderation.abort(mod.user, UUID(second["id"]), "For the test")
    run_worker()
    cup = read(ana, cup)
    assert column(cup, "points") == pytest.approx(
        before | {n: before[n] + 0.5 for n in names(second)}
    )
    assert set(names(games(ana, cup, stage=3)[0])) == {"away", "busy", "benched"}
    assert column(cup, "state") == {
        None: "left",
        "banned": "dropped",
        "ousted": "removed",
    } | dict.fromkeys(("away", "busy", "benched"), "playing")


def test_it_finishes_early_with_one_left_and_says_who_won(player):
    ana, ben, cat = (
        player(name, email=f"{name}@example.com", email_confirmed=True)
        for name in ("ana", "ben", "cat")
    )
    cup = started(ana, [ben, cat])
    ok(cat.post(path(cup, "leave")), 204)
    run_worker()
    cup = read(ana, cup)
    assert (cup["status"], cup["end_reason"], cup["stage"]) == ("finished", "too_few_entrants", 1)
    letters = Letter.objects.filter(kind="tournament_over").order_by("user")
    sent = [messages.tournament_over(letter.user, letter.context) for letter in letters]
    assert [message.subject.partition(": ")[2] for message in sent] == ["ben won", "you won"]
    assert "1. ben: 1\n2. cat: 0" in sent[0].body
    refused(ben.post(path(cup, "leave")), 409, "tournament_over")
    refused(ana.post(path(cup, "abort")), 409, "tournament_over")


def test_a_bye_and_a_removal_are_told_as_they_happened(ana, ben, cat, dan, player):
    cup = announce(ana, [ben, cat, dan, eve := player("eve")], table_size=2)
    context = {"tournament": cup["id"], "stage": 1}
    ok(ana.http.delete(path(cup, "entrants/eve")))
    ok(ana.post(path(cup, "start")))
    ok(ana.http.delete(path(cup, "entrants/ben")))
    early, late = (
        messages.tournament_removed(each.user, context | {"words": told(each)[0]})
        for each in (eve, ben)
    )
    assert ("before the start" in early.body, "plays on" in late.body) == (True, True)
    assert "1 point" in messages.tournament_bye(cat.user, context).body
    ok(ana.post(path(cup, "abort")))
    assert messages.tournament_bye(cat.user, context) is None


def test_calling_it_off_stops_only_the_pairing(clock, ana, ben, cat):
    cup = started(ana, [ben, cat])
    for _ in range(2):
        assert ok(ana.post(path(cup, "abort")))["status"] == "aborted"
    assert games(ana, cup)[0]["status"] == "active"
    assert (told(ana), told(ben)) == ([], ["The organiser called your tournament off."])
    time_up(clock)
    assert [game["status"] for game in games(ana, cup)] == ["finished"]
    assert sum(column(read(ana, cup), "points").values()) == 1


@pytest.mark.parametrize("rival", ["another worker", "a leaver"])
def test_a_stage_that_is_overtaken_while_pairing_begins_once(
    clock, ana, ben, cat, dan, monkeypatch, rival
):
    cup, pair = started(ana, [ben, cat, dan]), pairing.pair
    move_once([ben, cat, dan], games(ana, cup)[0])

    def slowly(*arguments):
        monkeypatch.setattr(pairing, "pair", pair)
        if rival == "a leaver":
            ok(dan.post(path(cup, "leave")), 204)
        else:
            stages.attend(UUID(cup["id"]))
        return pair(*arguments)

    monkeypatch.setattr(pairing, "pair", slowly)
    time_up(clock)
    _, second = games(ana, cup)
    assert (read(ana, cup)["stage"], "dan" in names(second)) == (2, rival != "a leaver")


def test_a_stage_that_fails_half_way_leaves_nothing_and_is_tried_again(
    clock, ana, ben, cat, dan, monkeypatch
):
    cup, write = started(ana, [ana, ben, cat, dan], table_size=2), Deal.write
    move_once([ana, ben, cat, dan], games(ana, cup)[0])

    def failing(deal):
        monkeypatch.setattr(Deal, "write", write)
        write(deal)
        raise RuntimeError

    monkeypatch.setattr(Deal, "write", failing)
    time_up(clock)
    assert (read(ana, cup)["stage"], len(games(ana, cup))) == (1, 2)
    clock.advance(seconds=30)
    run_worker()
    assert (read(ana, cup)["stage"], len(games(ana, cup))) == (2, 4)


def test_a_stage_in_which_nobody_plays_is_the_last(clock, ana, ben, cat):
    cup = started(ana, [ben, cat], stages=20)
    time_up(clock)
    cup = read(ana, cup)
    assert (cup["status"], cup["end_reason"], cup["stage"]) == ("finished", "nobody_played", 1)


def test_a_stage_in_which_someone_only_set_a_plan_is_not_the_last(clock, ana, ben, cat):
    cup = started(ana, [ben, cat], stages=20)
    plan = f"games/{read(ben, cup)['you']['game']}/plan/"
    ok(ben.http.put(plan, json={"round": 1, "cards": []}))
    ok(ben.http.delete(plan), 204)
    time_up(clock)
    assert read(ana, cup)["stage"] == 2


QUICK = {"turn_seconds": 600}  # With no autoplay, so that a turn stays where it is.


def by_turn(people, game):
    """The two at a table, with the one who is to play first."""
    turn = game["round"]["turn"]
    return people[names(game)[turn]], people[names(game)[1 - turn]]


@pytest.fixture
def field(ben, cat, dan, player):
    return {each.name: each for each in (ben, cat, dan, player("eve"))}


def test_a_stage_waits_for_a_turn_of_someone_who_is_in_and_for_no_game_without_them(ana, field):
    cup = started(ana, field.values(), table_size=2, game=QUICK)
    first, other = games(ana, cup)
    leaver, removed = by_turn(field, other)
    resign(field[names(first)[0]], cup)
    ok(ana.http.delete(path(cup, f"entrants/{removed.name}")))
    run_worker()
    assert read(ana, cup)["stage"] == 1
    ok(leaver.post(path(cup, "leave"), after_game=True), 204)
    run_worker()
    assert [set(names(game)) for game in games(ana, cup, stage=2)] == [set(names(first))]
    ok(removed.act(other, "resign"))
    assert column(read(ana, cup), "points")[leaver.name] == 1


@pytest.mark.parametrize("how", ["removed", "left"])
def test_a_stage_does_not_wait_for_the_turn_of_someone_who_is_out(clock, ana, field, how):
    cup = started(ana, field.values(), table_size=2, stages=2, game=QUICK)
    first, slow = games(ana, cup)
    out, stayer = by_turn(field, slow)
    resign(field[names(first)[0]], cup)
    if how == "removed":
        ok(ana.http.delete(path(cup, f"entrants/{out.name}")))
    else:
        ok(out.post(path(cup, "leave"), after_game=True), 204)
        run_worker()
        assert read(ana, cup)["stage"] == 1
        clock.advance(seconds=60)
    run_worker()
    [last] = games(ana, cup, stage=2)
    ok(field[names(last)[0]].act(last, "resign"))
    run_worker()
    # Nobody is told who won while a game that could decide it is running.
    before = read(ana, cup)
    assert (before["status"], ana.view(slow)["status"]) == ("active", "active")
    ok(out.act(slow, "resign"))
    run_worker()
    cup = read(ana, cup)
    gained = column(cup, "points")[stayer.name] - column(before, "points")[stayer.name]
    assert (cup["end_reason"], gained) == ("last_stage", 1)


def test_a_removal_before_the_first_move_is_no_stage_that_nobody_played(ana, field):
    cup = started(ana, field.values(), game=QUICK)
    [game] = games(ana, cup)
    ok(ana.http.delete(path(cup, f"entrants/{names(game)[game['round']['turn']]}")))
    run_worker()
    cup = read(ana, cup)
    assert (cup["status"], cup["stage"]) == ("active", 2)


def test_the_only_one_left_wins_without_waiting(ana, field):
    cup = started(ana, [field["ben"], field["cat"]], stages=1, game=QUICK)
    out, stayer = by_turn(field, games(ana, cup)[0])
    ok(ana.http.delete(path(cup, f"entrants/{out.name}")))
    run_worker()
    cup = read(ana, cup)
    assert (cup["status"], column(cup, "rank")) == ("finished", {stayer.name: 1, out.name: None})


def test_a_bye_parts_two_with_a_block_between_them(ana, ben, cat):
    ok(ana.post("me/blocks/", username="ben"), 201)
    cup = started(cat, [ana, ben, cat], table_size=2, stages=4)
    for stage in range(1, 5):
        [game] = games(cat, cup, stage=stage)
        assert "cat" in names(game)
        resign(cat if stage % 2 else {"ana": ana, "ben": ben}[min(names(game))], cup)
        run_worker()
    assert sorted(map(len, column(read(cat, cup), "byes").values())) == [0, 2, 2]


def test_forfeits_bring_a_warning_then_word_of_being_dropped_and_a_way_back(ana, ben, cat, dan):
    cup = started(ana, [ben, cat, dan], stages=5)
    for other in (cat, dan):
        resign(ben, cup)
        assert read(ben, cup)["you"]["forfeited"]
        resign(other, cup)
        run_worker()
    assert told(ben) == [messages.ONE_MORE_FORFEIT, messages.DROPPED]
    ok(ana.post(path(cup, "entrants"), username="ben"))
    resign(cat, cup)
    run_worker()
    assert "ben" in names(games(ana, cup, stage=4)[0])


def test_a_pause_holds_the_next_stage_back_until_it_is_over_or_shortened(clock, player, ben, cat):
    ana = player("ana", email="ana@example.com", email_confirmed=True)
    cup = started(ana, [ben, cat], pause_seconds=7 * 86400)

    def stage_after(**wait):
        clock.advance(**wait)
        run_worker()
        return read(ana, cup)["stage"]

    resign(ben, cup)
    assert (stage_after(days=6), stage_after(days=1)) == (1, 2)
    assert "Stage 2" in mails("tournament_stage")["ana"].subject
    resign(cat, cup)
    assert stage_after(days=1) == 2
    ok(patch(ana, cup, pause_seconds=0))
    assert stage_after(days=0) == 3


@pytest.mark.parametrize(("turn_seconds", "mode"), [(3599, "off"), (3600, "forced")])
def test_people_start_with_autoplay_on_a_slow_clock(ana, player, turn_seconds, mode):
    robot = player("robot", is_bot_account=True)
    cup = started(ana, [ana, robot], game={"turn_seconds": turn_seconds})
    assert [games(each, cup)[0]["you"]["autoplay"] for each in (ana, robot)] == [mode, "off"]


def test_a_moderator_renames_one_and_calls_it_off(ana, ben, cat, mod):
    cup = started(ana, [ben, cat], name="<b>Rude</b> cup")
    page = f"tournaments/tournament/{cup['id']}/"
    assert "<b>Rude</b> cup" in mod.read("tournaments/tournament/", q="rude", organiser="ana")
    assert "No tournament matches" in mod.read("tournaments/tournament/", status="waiting")
    assert "Games of stage 1" in mod.read(f"{page}change/", stage="99")
    mod.is_refused(f"{page}rename/", 409, "control characters", name="a\x1bb")
    mod.do(f"{page}rename/", name="Kind cup")
    assert last_audit()[1:4] == ("rename_tournament", None, f"tournament:{cup['id']}")
    mod.do(f"{page}abort/")
    mod.is_refused(f"{page}abort/", 409, "already over")
    cup = read(ben, cup)
    assert (cup["name"], cup["status"], cup["end_reason"]) == ("Kind cup", "aborted", "moderator")
    assert "Because" in mod.read(f"{page}change/")
    own = announce(ana, [mod.player])
    mod.is_refused(f"tournaments/tournament/{own['id']}/abort/", 403, "another moderator")
