"""Stored tallies, the ranks that they give, and the copies that a process keeps of them."""

import random
from collections import defaultdict
from fractions import Fraction
from uuid import UUID

import pytest

from accounts.sanctions import services as sanctions
from games.models import Game
from games.moderation.services import renaming, results
from games.moderation.services import tables as moderation
from games.tournaments import tallies
from games.tournaments.models import Tournament
from tests.support.players import ok
from tests.tournaments.steps import (
    column,
    games,
    mails,
    move_once,
    names,
    path,
    read,
    resign,
    run_worker,
    started,
    time_up,
)

EVENTS = ("leave", "remove", "readmit", "adjust", "void", "abort", "resign", "join", "ban")


def counted_apart(reader, cup, corrections, banned):
    """Each entrant's rank, points and card points by the manual, from the games and their logs."""
    states, byes = column(cup, "state"), column(cup, "byes")
    points = {name: corrections[name] + len(byes[name]) for name in states}
    cards, met = dict.fromkeys(states, 0), defaultdict(list)
    for game in (game for game in games(reader, cup) if game["status"] != "active"):
        void = game["voided"] or game["status"] == "aborted"
        for seat in game["seats"]:
            others = [other for other in game["seats"] if other != seat]
            met[seat["username"]] += [other["username"] for other in others]
            if void:
                points[seat["username"]] += Fraction(1, 2)
            elif not seat["forfeited"]:
                beaten = sum(
                    (o["rank"] > seat["rank"]) + (o["rank"] >= seat["rank"]) for o in others
                )
                points[seat["username"]] += Fraction(beaten, 2 * len(others))
        given_up = set()
        for entry in () if void else reader.log(game):
            if entry["type"] == "forfeit":
                given_up.add(entry["seat"])
            elif entry["type"] == "round_end" and entry["winner"] not in {None, *given_up}:
                cards[names(game)[entry["winner"]]] += entry["points"]
    merit = {
        name: (
            state == "playing",
            points[name],
            Fraction(sum(points[other] for other in met[name]), len(met[name]) or 1),
            cards[name],
        )
        for name, state in states.items()
        if state != "removed" and name not in banned
    }
    ranks = {name: 1 + sum(other > own for other in merit.values()) for name, own in merit.items()}
    return {name: (ranks.get(name), float(points[name]), cards[name]) for name in states}


@pytest.mark.parametrize("seed", range(4))
def test_standings_agree_with_a_separate_count_of_a_random_history(clock, ana, player, mod, seed):
    rng = random.Random(seed)
    people = {name: player(name) for name in (f"player{number}" for number in range(8))}
    terms = {"rules": {"scoring": ("lowest_wins", "winner_takes")[seed % 2], "hand_size": 3}}
    first = list(people.values())[:7]
    cup = started(ana, first, stages=4, table_size=2 + seed % 3, late_entry=True, game=terms)
    corrections, banned = defaultdict(Fraction), set()

    def some_game(status):
        found = [g for g in games(ana, cup) if g["status"] == status and not g["voided"]]
        return [UUID(rng.choice(found)["id"])] if found else []

    def something_happens(name):
        """Some of these are refused, which must change nothing."""
        match rng.choice(EVENTS):
            case "leave":
                people[name].post(path(cup, "leave"), after_game=rng.random() < 0.5)
            case "remove":
                ana.http.delete(path(cup, f"entrants/{name}"))
            case "readmit":
                removed = [n for n, state in column(cup, "state").items() if state == "removed"]
                ana.post(path(cup, "entrants"), username=rng.choice(removed or [name]))
            case "adjust":
                points = Fraction(rng.choice([-4, -1, 2, 3]), 4)
                body = {"username": name, "points": float(points), "reason": "Because"}
                corrections[name] += points * ana.post(path(cup, "adjustments"), **body).is_success
            case "void":
                for game_id in some_game("finished"):
                    results.void(mod.user, game_id, "For the test")
            case "abort":
                for game_id in some_game("active"):
                    moderation.abort(mod.user, game_id, "For the test")
            case "resign":
                for game_id in some_game("active"):
                    people[name].act({"id": game_id}, "resign")
            case "join":
                people["player7"].post(path(cup, "join"))
            case "ban" if not cup["you"] and cup["status"] == "finished":
                sanctions.suspend(people[name].user, None, "For the test")
                banned.add(name)

    for _ in range(6):
        for game in [game for game in games(ana, cup) if game["status"] == "active"][:1]:
            move_once(people.values(), game)
        for _ in range(4):
            something_happens(rng.choice(list(people)))
            cup = read(ana, cup)
        lines = {
            n["username"]: (n["rank"], n["points"], n["card_points"]) for n in cup["standings"]
        }
        assert lines == counted_apart(ana, cup, corrections, banned)
        assert cup["entrants"] == len(lines)
        time_up(clock)
    assert (cup["status"], cup["stage"] > 1) == ("finished", True)


def test_a_cheat_who_is_found_out_after_the_end_has_not_won(player, ben, cat, mod):
    ana = player("ana", email="ana@example.com", email_confirmed=True)
    cup = started(ana, [ben, cat], stages=1)
    resign(cat, cup)
    run_worker()
    assert "ben won" in mails("tournament_over")["ana"].subject
    sanctions.suspend(ben.user, None, "Cheating")
    assert column(read(ana, cup), "rank") == {"cat": 1, "ben": None}
    assert "cat won" in mails("tournament_over")["ana"].subject
    sanctions.lift(ben.user)
    assert column(read(ana, cup), "rank") == {"ben": 1, "cat": 2}
    assert column(ok(ana.http.delete(path(cup, "entrants/ben"))), "rank") == {"cat": 1, "ben": None}
    ok(ana.http.delete(path(cup, "entrants/cat")))
    assert "nobody won" in mails("tournament_over")["ana"].subject


def test_one_that_1_1_finished_keeps_its_ranks_until_someone_acts(clock, ana, ben, cat):
    cup = started(ana, [ben, cat], stages=1)
    ok(ben.post(path(cup, "leave"), after_game=True), 204)
    resign(cat, cup)
    run_worker()
    Tournament.objects.update(standings_kept_at=clock.now)
    Game.objects.update(voided_at=clock.now)
    assert column(read(ana, cup), "rank") == {"ben": 1, "cat": 2}
    cup = ok(ana.post(path(cup, "adjustments"), username="ben", points=1, reason="Why"), 201)
    assert list(column(cup, "points").items()) == [("cat", 0.5), ("ben", 1.5)]


def test_the_etag_changes_with_whatever_the_page_shows(ana, ben, cat, dan, mod):
    cup = started(ana, [ben, cat, dan])
    for change in (
        lambda: resign(ben, cup),
        lambda: resign(cat, cup),
        lambda: renaming.rename(mod.user, dan.user.pk, "Rude"),
        lambda: renaming.choose(dan.user.pk, "daniel"),
        lambda: results.void(mod.user, UUID(games(ana, cup)[0]["id"]), "For the test"),
        run_worker,
    ):
        before = ben.get(path(cup))
        cached = {"If-None-Match": before.headers["etag"]}
        assert ben.http.get(path(cup), headers=cached).status_code == 304
        change()
        assert ok(ben.http.get(path(cup), headers=cached)) != ok(before)


def test_readers_and_mails_share_one_working_out(player, monkeypatch):
    people = [player(f"p{n:02}", email=f"p{n}@example.com", email_confirmed=True) for n in range(3)]
    cup = started(people[0], people, stages=1)
    for each in people[1:]:
        resign(each, cup)
    run_worker()
    calls, progress = [], tallies.progress
    monkeypatch.setattr(tallies, "progress", lambda cup: calls.append(cup) or progress(cup))
    [short] = ok(people[0].get("tournaments/", standings="false"))["results"]
    assert (short["standings"], short["entrants"], calls) == ([], 3, [])
    assert len(mails("tournament_over")) == 3
    assert [read(each, cup)["standings"][0]["username"] for each in people] == ["p00"] * 3
    assert len(calls) == 1
