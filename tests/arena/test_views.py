"""A function is shown in the arena what the API would show it."""

from datetime import datetime

import pytest

from games.arena.contenders import Function
from games.arena.match import play_game
from games.bots.levels import Level
from games.bots.table import shuffler
from games.engine.rules import Draw, Rules
from tests.support.clock import work
from tests.support.players import ok

_TIMES = {"at", "created_at", "updated_at", "deadline"}


def comparable(value, name=""):
    """With only the form of what differs from one game to the next."""
    if isinstance(value, dict):
        # The API's game is practice because the test presets its decks.
        return {key: comparable(item, key) for key, item in value.items() if key != "practice"}
    if isinstance(value, list):
        return [comparable(item) for item in value]
    if name in _TIMES:
        return datetime.fromisoformat(value).tzinfo, value[-1]
    return len(value) if name in ("id", "commitment") else (type(value), value)


@pytest.mark.parametrize("draw", Draw)
def test_views_and_logs_equal_those_of_the_api(player, draw):
    turns = []

    def choose(view, log):
        turns.append((view, log))
        return view["you"]["legal_moves"][0]

    rules, function, shuffle = (
        Rules(draw=draw, target_score=60),
        Function("", choose),
        shuffler("3"),
    )
    winner = play_game(rules, [function, function, Level.HARD], "3")

    people = [player(f"player{seat}", is_bot_account=True) for seat in range(2)]
    game = people[0].create(
        players=3, rules=rules._asdict(), decks=[shuffle(number) for number in range(1, 11)]
    )
    people[1].join(game)
    people[0].act(game, "start", level="hard")
    for view, log in turns:
        work()
        person = people[view["you"]["seat"]]
        online = person.view(game)
        entries = ok(person.ask(game, "log", after=log[0]["seq"] - 1))["entries"]
        assert entries[0]["type"] == "deal"
        assert comparable(view) == comparable(online)
        assert comparable(log) == comparable(entries)
        person.move(game, **view["you"]["legal_moves"][0])
    work()
    assert people[0].view(game)["winner"] == winner
    assert view["round"]["number"] > 1
