"""Requests that arrive together, on separate connections, at two server processes."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from functools import partial

import psycopg

from tests.support.players import PASSWORD, address, ok, seat_all
from tests.support.postgres import postgres_run
from tests.support.server import eventually
from tests.system.faults.crowd import insist, together

ONE_CARD = {"draw": "once_and_pass"}


def ten_times(server, player, game, route, **body):
    return together(*[partial(server.visit(player).act, game, route, **body) for _ in range(10)])


def tally(responses):
    return Counter(response.json().get("code", response.status_code) for response in responses)


def types(player, game):
    return Counter(entry["type"] for entry in player.log(game))


def test_ten_draws_with_one_key_draw_once(server):
    ana, ben = server.player(), server.player()
    game = seat_all([ana, ben])
    replies = [
        ok(one, 201) for one in ten_times(server, ben, game, "moves", action="draw", key="k")
    ]
    assert all(reply == replies[0] for reply in replies)
    assert types(ana, game)["draw"] == 1


def test_ten_draws_with_one_version_draw_once(server):
    ana, ben = server.player(), server.player()
    game = seat_all([ana, ben])
    replies = ten_times(server, ben, game, "moves", action="draw", version=game["version"])
    assert tally(replies) == {201: 1, "stale_version": 9}
    assert types(ana, game)["draw"] == 1


def test_six_accounts_racing_for_three_seats_give_one_deal(server):
    ana, *others = (server.player() for _ in range(7))
    game = ana.create()
    replies = together(*[partial(other.act, game, "join") for other in others])
    assert tally(replies) == {200: 3, "game_not_waiting": 3}
    assert types(ana, game) == {"join": 4, "deal": 1}


def test_one_account_racing_itself_gets_one_seat(server):
    ana, ben = server.player(), server.player()
    game = ana.create()
    assert {ok(reply)["you"]["seat"] for reply in ten_times(server, ben, game, "join")} == {1}
    assert types(ana, game) == {"join": 2}


def test_one_key_opens_one_table(server):
    ana = server.player()
    replies = together(*[partial(server.visit(ana).post, "games/", "k") for _ in range(10)])
    [table] = ok(ana.get("me/games/"))["results"]
    assert {ok(reply, 201)["id"] for reply in replies} == {table["id"]}


def test_everyone_asking_for_a_rematch_gets_the_same_game(server):
    players = [server.player() for _ in range(4)]
    game = seat_all(players, rated=True)
    resigned = together(*[partial(player.act, game, "resign") for player in players])
    assert tally(resigned) == {200: 3, "game_not_active": 1}
    assert [ok(p.get(f"users/{p.name}/"))["stats"]["rated_games"] for p in players] == [1] * 4
    replies = together(*[partial(player.act, game, "rematch") for player in players])
    assert tally(replies) == {201: 1, 200: 3}
    [again] = {reply.json()["id"] for reply in replies}
    assert players[0].view(again)["status"] == "active"


def test_chat_is_numbered_without_gaps(server):
    ana = server.player()
    replies = ten_times(server, ana, ana.create(), "chat", text="Hi")
    assert sorted(ok(reply, 201)["number"] for reply in replies) == list(range(1, 11))


def test_an_account_that_joins_as_it_is_deleted_keeps_no_seat(server):
    ana, ben = server.player(), server.player()
    games = [ana.create() for _ in range(8)]

    def join_later(game, delay):
        time.sleep(delay)
        return server.visit(ben).act(game, "join")

    delete = partial(ben.http.request, "DELETE", "me/", json={"password": PASSWORD})
    joins = [partial(join_later, game, number / 40) for number, game in enumerate(games)]
    ok(together(delete, *joins)[0], 204)
    assert {ana.view(game)["seats"][1]["state"] for game in games} == {"open"}


def test_an_account_that_is_invited_as_it_is_deleted_is_held_no_seat(server):
    ana, ben = server.player(), server.player()

    def invite_until_refused():
        host = server.visit(ana)
        for _ in range(300):
            if not host.post("games/", players=2, invite=[ben.name]).is_success:
                return

    delete = partial(ben.http.request, "DELETE", "me/", json={"password": PASSWORD})
    ok(together(delete, invite_until_refused, invite_until_refused)[0], 204)

    def all_open():
        newest = ok(ana.get("me/games/"))["results"]
        return all(view["seats"][1]["state"] == "open" for view in newest)

    # The deletion declines only so many invitations itself, and the worker declines the rest.
    eventually(all_open)


def test_an_account_that_talks_as_it_is_deleted_leaves_no_word(server):
    ana, ben = server.player(), server.player()
    game = seat_all([ana, ben])

    def talk_until_refused():
        talker = server.visit(ben)
        for _ in range(300):
            if not (reply := insist(talker.act, game, "chat", text=f"I am {ben.name}")).is_success:
                return reply.status_code
        return 401

    delete = partial(ben.http.request, "DELETE", "me/", json={"password": PASSWORD})
    deleted, *ends = together(delete, *[talk_until_refused] * 3)
    assert (deleted.status_code, ends) == (204, [401] * 3)
    page, texts = {"next": address(game, "chat")}, set()
    while page["next"]:
        page = ok(ana.http.get(page["next"]))
        texts |= {said["text"] for said in page["results"]}
    assert texts <= {None}


@postgres_run
def test_a_deletion_waits_for_a_change_before_it_locks_any_standing(server):
    ana, ben = server.player(), server.player()
    ok(ben.act(seat_all([ana, ben]), "resign"))
    games = [seat_all([ana, ben], rated=True) for _ in range(2)]
    waiting = "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
    with ThreadPoolExecutor() as pool, psycopg.connect(server.site.database_url) as other:
        # The locks of a game's end, in their order, with the deletion in between.
        last = max(game["id"] for game in games)
        other.execute("SELECT FROM games_game WHERE id = %s FOR NO KEY UPDATE", [last])
        deleting = pool.submit(ben.http.request, "DELETE", "me/", json={"password": PASSWORD})
        eventually(lambda: other.execute(waiting).fetchall())
        standing = "games_standing s JOIN accounts_user u ON u.id = s.user_id WHERE username = %s"
        assert other.execute(f"SELECT FROM {standing} FOR UPDATE OF s NOWAIT", [ben.name]).rowcount
        other.commit()
        ok(deleting.result(), 204)
    assert [ana.view(game)["winner"] for game in games] == [0, 0]
    assert ok(ana.get(f"users/{ana.name}/"))["stats"]["games"] == 3


def test_a_move_that_races_its_own_timeout_takes_effect_or_is_refused(server):
    ana, ben = server.player(), server.player()

    def race(late):
        host, player = server.visit(ana), server.visit(ben)
        table = ok(insist(host.post, "games/", players=2, turn_seconds=2, rules=ONE_CARD), 201)
        game = ok(insist(player.act, table, "join"))
        deadline = datetime.fromisoformat(game["round"]["deadline"]).timestamp()
        time.sleep(max(0, deadline + late - time.time()))
        reply = insist(player.act, game, "moves", action="draw", version=game["version"])
        [first, *_] = eventually(lambda: player.log(game)[game["version"] :])
        return tally([reply]).popitem()[0], first["by"]

    outcomes = together(*[partial(race, tenths / 10) for tenths in range(-1, 9)])
    assert set(outcomes) <= {(201, "player"), ("stale_version", "timeout")}


def test_parallel_requests_cannot_pass_the_cap_on_open_games(new_site):
    site = new_site(EIGHTS_RATE_LIMITS="on", EIGHTS_LIMITS="open_games=3")
    server = site.serve("--workers", "2", "--no-worker")
    ana = server.player()
    replies = together(*[partial(server.visit(ana).post, "games/") for _ in range(10)])
    assert tally(replies) == {201: 3, "too_many_games": 7}
