"""Standings, against a count made afresh from the games as the API shows them."""

import csv
import random
from collections import defaultdict
from datetime import datetime, timedelta
from fractions import Fraction
from uuid import UUID

import pytest

from games.ratings.voiding import void_all
from tests.clubs.steps import found, join, leave, listed, path, remove, set_role
from tests.support.clock import work
from tests.support.decks import SAMPLE
from tests.support.players import ok, refused, seat_all, sensible
from tests.tournaments import steps as cups


def count(games, members, since, until):
    totals = defaultdict(lambda: [0, 0, Fraction(0)])
    for game in games:
        if game["status"] != "finished" or game["practice"] or game["voided"]:
            continue
        if not since <= datetime.fromisoformat(game["finished_at"]) <= until:
            continue
        for seat in game["seats"]:
            others = [each["rank"] for each in game["seats"] if each is not seat]
            beaten = sum(rank > seat["rank"] for rank in others)
            level = Fraction(others.count(seat["rank"]), 2)
            line = totals[seat["username"]]
            line[0] += 1
            line[1] += game["winner"] == seat["seat"]
            line[2] += 0 if seat["forfeited"] else (beaten + level) / len(others)
    shown = {name: line for name, line in totals.items() if name in members}
    return {
        name: (games, wins, float(points), 1 + sum(line[2] > points for line in shown.values()))
        for name, (games, wins, points) in shown.items()
    }


def finish(rng, people, game):
    """Now and then someone resigns, and the rest is played out."""
    host = people[game["host"]]
    while True:
        work()
        if not (view := host.view(game))["round"]:
            return
        mover = people[view["seats"][view["round"]["turn"]]["username"]]
        if rng.random() < 0.25:
            ok(mover.act(game, "resign"))
        else:
            mover.move(game, **sensible(mover.view(game), rng))


@pytest.mark.parametrize("seed", range(3))
def test_standings_agree_with_a_separate_count(clock, player, seed):
    rng, start = random.Random(seed), clock.now
    people = {name: player(name) for name in (f"player{n}" for n in range(8))}
    owner, *others = people.values()
    club, another = found(owner, others), found(owner, others)
    inside, out, played, times = list(others), {}, [], [start]
    for _ in range(24):
        # Also backwards, as when two games that end together commit in the other order.
        clock.now = start + timedelta(hours=rng.randrange(1, 48))
        times.append(clock.now)
        step = rng.choice(["game"] * 6 + ["void", "void", "part", "return", "cup"])
        if step == "game":
            table = rng.sample([owner, *inside], rng.randint(2, len(inside) + 1))
            terms = rng.choice([{}] * 4 + [{"decks": [SAMPLE]}, {"club": another["id"]}])
            bots = ["easy"] * (len(table) < 8 and rng.random() < 0.3)
            rules = {"hand_size": 3, "draw": "once_and_pass"}
            body = {"club": club["id"], "max_rounds": 1, "rules": rules, "bots": bots} | terms
            played.append(seat_all(table, **body))
            finish(rng, people, played[-1])
        elif step == "cup":
            cup = cups.started(owner, inside[:2], club=club["id"], stages=1)
            cups.resign(inside[0], cup)
            correction = {"username": inside[0].name, "points": 1, "reason": "Power cut"}
            assert owner.post(cups.path(cup, "adjustments"), **correction).is_success
        elif step == "void":
            void_all([UUID(game["id"]) for game in rng.sample(played, min(2, len(played)))])
        elif step == "part" and len(inside) > 3:
            member = inside.pop(rng.randrange(len(inside)))
            out[member] = rng.random() < 0.5
            ok(remove(owner, club, member) if out[member] else leave(member, club), 204)
        elif step == "return" and out:
            member, removed = out.popitem()
            ok(set_role(owner, club, member, "member") if removed else join(member, club))
            inside.append(member)

    games, members = listed(owner, path(club, "games")), {each.name for each in (owner, *inside)}
    periods = [(start, max(times)), *(sorted(rng.choices(times, k=2)) for _ in range(12))]
    assert len(count(games, members, *periods[0])) > 3
    for since, until in periods:
        query = {"since": since.isoformat(), "until": until.isoformat()}
        lines = listed(owner, path(club, "standings"), limit=3, **query)
        got = {x["username"]: (x["games"], x["wins"], x["points"], x["rank"]) for x in lines}
        assert got == count(games, members, since, until)
        assert [line["rank"] for line in lines] == sorted(rank for *_, rank in got.values())


def test_a_date_means_its_whole_day_and_the_spreadsheet_keeps_names_as_text(clock, ana, player):
    club = found(ana, [minus := player("-1-1")])
    ok(ana.act(seat_all([ana, minus], club=club["id"]), "resign"))
    today = clock.now.date()
    sheet = ana.get(path(club, "standings.csv"), since=str(today), until=str(today))
    assert list(csv.reader(sheet.text.splitlines())) == [
        ["rank", "username", "games", "wins", "points", "display_name"],
        ["1", "'-1-1", "1", "1", "1.0", ""],
        ["2", "ana", "1", "0", "0.0", ""],
    ]
    tomorrow = str(today + timedelta(days=1))
    assert listed(ana, path(club, "standings"), since=tomorrow) == []
    for query in ({"since": tomorrow, "until": str(today)}, {"cursor": "WyJhIl0"}, {"cursor": "?"}):
        refused(ana.get(path(club, "standings"), **query), 400, "invalid")
