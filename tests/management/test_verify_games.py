import io
import re
import threading
from uuid import UUID, uuid4

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F

from games.integrity import checking
from games.management.commands import verify_games
from games.models import Game, Hand, MoveLogEntry, Round, Seat
from games.play.upkeep import attend
from tests.support.players import ok, play_out, seat_all, sensible

A_CARD = r"\b(10|[2-9AJQK])[CDHS]\b"


def run(*ids):
    """The exit status, and all that was printed."""
    out = io.StringIO()
    try:
        call_command("verify_games", *ids, stdout=out)
    except CommandError as error:
        return error.returncode, out.getvalue() + str(error)
    return 0, out.getvalue()


def step(players, view):
    mover = players[view["round"]["turn"]]
    return mover.move(view, **sensible(mover.view(view)))["game"]


@pytest.fixture
def live(ana, ben):
    """The id of a game in its second round."""
    game = seat_all([ana, ben], rules={"target_score": 1000})
    while game["round"]["number"] < 2:
        game = step([ana, ben], game)
    return game["id"]


def test_games_in_every_state_pass(live, ana, ben, cat, monkeypatch):
    monkeypatch.setattr(verify_games, "BATCH", 2)
    waiting = ana.create(invite=["ben", "cat"])
    ok(cat.act(waiting, "leave"), 204)
    ok(ana.act(ana.create(), "leave"), 204)
    play_out([ana, ben], seat_all([ana, ben], rules={"target_score": 20}))
    with_bots = seat_all([ana, ben], bots=["easy"])
    ok(ben.act(with_bots, "resign"))
    for _ in range(3):
        attend(UUID(with_bots["id"]))
    assert cat.http.request("DELETE", "me/", json={"password": "correct horse battery"}).is_success
    assert run() == (0, "Checked 5 games: nothing is wrong.\n")


def entry(game, seq):
    return MoveLogEntry.objects.filter(game=game, seq=seq)


def swap_dealt_hands(game):
    fields = entry(game, 3).get().fields
    entry(game, 3).update(fields=fields | {"hands": fields["hands"][::-1]})


DAMAGE = {
    "seq 5 is missing": lambda game: entry(game, 5).delete(),
    "but the log ends": lambda game: Game.objects.update(version=F("version") - 1),
    "seq 3: `hands`": swap_dealt_hands,
    "seq 3: `": lambda game: Game.objects.update(secret="00" * 32),
    "seq 4: the rules do not allow": lambda game: entry(game, 4).update(seat=0),
    "the game row: `waiting_on_id`": lambda game: Game.objects.update(waiting_on=None),
    "seat 1: `score`": lambda game: Seat.objects.filter(number=1).update(score=F("score") + 1),
    "seat 0: `status`": lambda game: Seat.objects.update(status="finished"),
    "round 1: `passes`": lambda game: Round.objects.filter(number=1).update(passes=5),
    "round 2: `stock`": lambda game: Round.objects.filter(number=2).update(stock="AS"),
    "it has 1 round rows": lambda game: Round.objects.filter(number=1).delete(),
    "seat 0's hand in round 2": lambda game: Hand.objects.filter(round_number=2).update(cards="AS"),
    "cannot be read": lambda game: Hand.objects.update(cards="joker"),
    "its log has no game_end": lambda game: Game.objects.update(
        status="aborted", due_at=None, end_reason="expired", secret="00" * 32
    ),
}


@pytest.mark.parametrize("words", DAMAGE)
def test_damage_to_a_live_game_is_named_without_its_cards(live, words):
    DAMAGE[words](live)
    status, printed = run()
    assert status == 1
    assert printed.startswith(f"Game {live}: ")
    assert words in printed
    assert not re.search(A_CARD, printed)


def test_a_finished_game_must_also_pass_the_record_check(ana, ben):
    game = play_out([ana, ben], seat_all([ana, ben], rules={"target_score": 1}))["id"]
    entry(game, 4).update(fields=entry(game, 4).get().fields | {"by": "bot"})
    status, printed = run()
    assert status == 1
    assert "seq 4, by: expected" in printed


def test_only_the_games_named_are_checked(ana, ben):
    good, bad = (seat_all([ana, ben])["id"] for _ in range(2))
    Seat.objects.filter(game=bad).update(score=7)
    assert run(good.upper()) == (0, "Checked 1 game: nothing is wrong.\n")
    assert run(bad, good)[1].endswith("1 of 2 games failed.")
    assert "no such game" in run(str(uuid4()))[1]
    assert run("abc") == (1, "'abc' is not a game's id. Give the whole UUID.")


@pytest.mark.django_db(transaction=True)
def test_a_move_made_in_the_middle_of_the_check_is_no_fault(ana, ben, monkeypatch):
    game, load = seat_all([ana, ben]), checking.load

    def move():
        step([ana, ben], ana.view(game))
        connection.close()

    def load_and_be_overtaken(game_id):
        table = load(game_id)
        mover = threading.Thread(target=move)
        mover.start()
        mover.join()
        return table

    monkeypatch.setattr(checking, "load", load_and_be_overtaken)
    assert run()[0] == 0
    assert ana.view(game)["version"] > game["version"]
