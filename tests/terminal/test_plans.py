import pytest

from games.terminal import lengths, plans
from games.terminal.trouble import Trouble
from tests.play.test_plans import CHOICE
from tests.support.players import seat_all
from tests.support.postgres import sqlite_run
from tests.terminal.test_over_days import WIDE


def test_a_plan_is_read_as_people_type_it():
    assert plans.read_typed("5h, K♥ 8s:clubs 8D h stop = 2") == {
        "cards": ["5H", "KH", "8S", "8D"],
        "suits": {"8S": "clubs", "8D": "hearts"},
        "stop_at": 2,
    }


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("5h 5H", "5H is in the plan twice"),
        ("5h clubs", "Only an Eight"),
        ("clubs", "Only an Eight"),
        ("5x", '"5x" is not a card'),
        ("stop=soon", "stop is a number"),
    ],
)
def test_a_bad_plan_is_explained(typed, complaint):
    with pytest.raises(Trouble, match=complaint):
        plans.read_typed(typed)


@pytest.mark.parametrize(
    ("days", "warning"),
    [
        (None, None),
        (lengths.DAYS[4][1][0], None),
        (14, "unless everybody uses plans."),
        (7, "looks twice a day."),
        (1, "even with plans"),
    ],
)
def test_a_time_limit_that_would_come_first_is_warned_of(ana, days, warning):
    note = lengths.note(ana.create(time_limit_seconds=days and days * 86400)).plain
    estimate, *warned = note.splitlines()
    assert f"about {lengths.DAYS[4][1][0]} days" in estimate
    assert [warning in line for line in warned] == ([True] if warning else [])


def test_days_are_counted_only_where_people_wait_for_each_other(ana):
    assert lengths.note(ana.create(turn_seconds=60)) is None
    assert lengths.note(ana.create(players=2, bots=["easy"])) is None
    assert f"about {lengths.DAYS[4][0][0]} days" in lengths.note(ana.create(max_rounds=1)).plain


@sqlite_run
def test_plan_offers_an_order_and_tells_what_it_did(server, play_as):
    ana, me = server.player(), server.player()
    game = seat_all([ana, me], decks=[CHOICE])
    console = play_as(me, server.url, "--plain", size=WIDE)
    console.types("1", then="Your hand")
    console.types("plan 9h", then="Not in your hand: 9H.")
    console.types("plan 5s 4s", then="you can play a card that it lacks: 3♠")
    console.types("plan", then="It is your turn, so it starts at once.")
    console.types("y", then="(By plan.)")
    console.sees("Your plan played 3♠.")
    assert len(me.view(game)["you"]["plan"]["cards"]) == 6
    console.types("plan off", then="You have no plan now.")
    assert me.view(game)["you"]["plan"] is None
    console.types("new limit=1d", then="even with plans and two looks a day.")
