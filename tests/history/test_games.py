from datetime import timedelta
from itertools import count

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.lobby import hosting
from games.lobby import services as lobby
from games.models import Standing
from games.play import turns
from games.store import log
from tests.ratings.steps import every, foresee, play
from tests.support.decks import QUICK, QUICK_MOVES
from tests.support.players import ok, refused, seat_all


def ids(player, path="me/games/", **query):
    return [view["id"] for view in ok(player.get(path, **query))["results"]]


def test_the_inbox_has_the_nearest_deadline_first(ana, ben, cat):
    slow, quick = seat_all([ben, ana]), seat_all([ben, ana], turn_seconds=60)
    theirs, invitation = seat_all([ana, ben]), ben.create(invite=["ana"])
    resigned = seat_all([ben, ana, cat])
    ok(ana.act(resigned, "resign"))
    assert ids(ana, your_turn=True) == [quick["id"], slow["id"]]
    assert ids(ana, your_turn=False) == [resigned["id"], invitation["id"], theirs["id"]]
    page = ok(ana.get("me/games/", your_turn=True, limit=1))
    assert ids(ana, page["next"]) == [slow["id"]]


def test_filters(clock, ana, ben, cat):
    won = seat_all([ana, ben])
    ok(ben.act(won, "resign"))
    first_day = clock.now.date().isoformat()
    clock.advance(days=2)
    lost = seat_all([ana, cat])
    ok(ana.act(lost, "resign"))
    clock.advance(seconds=1)
    waiting = ana.create(invite=["ben"])
    won, lost, waiting = won["id"], lost["id"], waiting["id"]
    assert ids(ana) == [waiting, lost, won]
    assert ids(ana, status="Waiting, active") == [waiting]
    assert ids(ana, status=["waiting", "finished"]) == [waiting, lost, won]
    assert ids(ana, opponent="BEN") == ids(ana, result="won") == ids(ana, until=first_day) == [won]
    assert ids(ana, result="lost") == [lost]
    assert ids(ana, since=clock.now.isoformat()) == [waiting]
    assert ids(ana, updated_since=ana.view(lost)["updated_at"]) == [waiting]
    assert ids(ana, f"me/games/?since={clock.now.isoformat()}") == [waiting]


def test_a_shared_first_place_is_tied_and_any_lower_is_lost(ana, ben, cat):
    game = seat_all([ana, ben, cat], max_rounds=1)
    ok(cat.act(game, "resign"))
    # The round is the stand-in's, so neither of the others scores.
    seed = next(seed for seed in count() if foresee(game, seed).winner is None)
    play(game, seed=seed)
    results = ("won", "tied", "lost")
    assert [ids(ana, result=result) for result in results] == [[], [game["id"]], []]
    assert [ids(ana, "users/cat/games/", result=r) for r in results] == [[], [], [game["id"]]]


def test_games_are_filtered_and_sorted_by_when_they_finished(clock, ana, ben):
    long = seat_all([ana, ben], turn_seconds=14 * 86400)["id"]
    clock.advance(days=2)
    short = ok(ben.act(seat_all([ana, ben]), "resign"))["id"]
    ana.create()
    clock.advance(days=5)
    ok(ben.act(long, "resign"))
    today = clock.now.date()
    for path in ("me/games/", "users/ben/games/"):
        assert [game["id"] for game in every(ana, path, order="finished", limit=1)] == [long, short]
        assert ids(ana, path, finished_since=today, finished_until=today) == [long]
        assert ids(ana, path, finished_until=today - timedelta(days=1)) == [short]


def test_an_invitation_that_was_never_taken_can_be_left_out(ana, ben):
    own, lapsed = ana.create(), ben.create(invite=["ana"])
    ok(ben.act(lapsed, "leave"), 204)
    assert (ids(ana, seated=True), ids(ana, seated=False)) == ([own["id"]], [lapsed["id"]])


def test_paging_through_games_made_at_one_moment(clock, ana):
    made, found, url = {ana.create()["id"] for _ in range(7)}, [], "me/games/?limit=3"
    while url:
        page = ok(ana.http.get(url))
        found, url = found + [view["id"] for view in page["results"]], page["next"]
    assert sorted(found) == sorted(made)


def test_others_see_neither_private_games_nor_invitations(ana, ben, cat):
    public, private = ana.create(), seat_all([ana, ben], visibility="private")
    ben.create(invite=["ana"], visibility="public")
    assert ids(cat, "users/ANA/games/") == [public["id"]]
    assert ids(ben, "users/ana/games/") == [private["id"], public["id"]]
    refused(cat.get("users/nobody/games/"), 404, "not_found")


def test_lists_cost_the_same_queries_for_1_row_as_for_100(ana, ben, settings):
    settings.RATE_LIMITS = False

    def add_row(number):
        game = hosting.create(ben.user, hosting.Plan(players=2, rated=True))
        lobby.join(game.id, ana.user)
        turns.resign(game.id, ben.user.pk)
        ok(ana.act(table, "chat", text="Hello"), 201)
        rated = User.objects.create(username=f"rated{number}")
        Standing.objects.create(user=rated, rating=number, established=True)

    def cost(rows):
        paths = ["games/?", "games/?rated=true&", "me/games/?", "me/games/?order=finished&"]
        paths += ["users/ben/games/?", "users/ben/ratings/?", f"{chat}?"]
        paths += ["leaderboard/?", "leaderboard/?established=true&"]
        with CaptureQueriesContext(connection) as queries:
            for path in paths:
                assert len(ok(ana.http.get(f"{path}limit={rows}"))["results"]) == rows
            assert ok(ana.get("users/ana/versus/ben/"))["games"] == rows
            assert len(ana.get("me/games.csv").text.splitlines()) == rows + 2
        return len(queries)

    table = ana.create()
    chat = f"games/{table['id']}/chat/"
    add_row(0)
    one = cost(1)
    for number in range(1, 100):
        add_row(number)
    assert cost(100) == one


def test_a_long_log_comes_in_pages(sample, ana, monkeypatch):
    whole = ok(ana.ask(sample, "log"))
    assert (len(whole["entries"]), whole["version"], whole["more"]) == (5, 5, False)
    monkeypatch.setattr(log, "PAGE", 2)
    assert ok(ana.ask(sample, "log", after=1)) == whole | {
        "entries": whole["entries"][1:3],
        "more": True,
    }
    assert ana.log(sample) == whole["entries"]
    assert ok(ana.ask(sample, "log", after=99))["entries"] == []


@pytest.mark.parametrize("over", [False, True])
def test_a_replay_shows_the_table_as_it_stood(ana, ben, over):
    views = [seat_all([ana, ben], decks=[QUICK])]
    game = views[0]
    for seat, card in QUICK_MOVES:
        [ana, ben][seat].move(game, "play", card)
        views.append(ana.view(game))
    refused(ana.ask(game, "record"), 409, "game_not_over")
    if over:
        ok(ana.act(game, "resign"))
    for view in views:
        then = ok(ana.ask(game, "replay", seq=view["version"]))
        mine, theirs = (seat.pop("hand") for seat in then["seats"])
        assert (mine, theirs is not None) == (view["you"]["hand"], over)
        assert then["round"] == view["round"] | {"deadline": None}
        assert [then[name] for name in ("seats", "status", "last_round")] == [
            view[name] for name in ("seats", "status", "last_round")
        ]
    assert ok(ana.ask(game, "replay", seq=1))["seats"][1]["state"] == "open"
    refused(ana.ask(game, "replay", seq=99), 400, "invalid")
