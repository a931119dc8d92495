"""Plans on two servers, each with its worker, on one Postgres."""

from functools import partial

from tests.play.test_plans import CHOICE, end, put, since
from tests.support.players import ok, seat_all
from tests.support.postgres import postgres_run
from tests.support.server import eventually
from tests.system.faults.crowd import together

pytestmark = postgres_run


def test_a_plan_that_races_with_its_turn_gives_one_move_and_outlives_the_servers(new_site):
    site = new_site()
    first, second = (site.serve("--workers", "1") for _ in range(2))
    ana, ben = first.player(), second.player()
    for race in ["set", "change", "end"] * 5:
        game = seat_all([ana, ben], decks=[CHOICE])
        if race != "set":
            ok(put(ana, game, "6S 7S 4D"))
        edit = partial(end, ana, game) if race == "end" else partial(put, ana, game, "7S 6S 4D")
        _, edited = together(partial(ben.move, game, "play", "4S"), edit)
        # A plan that has just played one of the cards is the only cause for a refusal.
        assert edited.is_success or edited.json()["code"] == "card_not_in_hand"
        if race == "end":
            ana.act(game, "moves", action="play", card="7S")
        eventually(lambda game=game: len(since(ana, game)) > 1)
        _, answer = since(ana, game)
        possible = {
            "set": [("7S", True)],
            "change": [("7S", True) if edited.is_success else ("6S", True)],
            "end": [("6S", True), ("7S", False)],
        }
        assert (answer["card"], "planned" in answer) in possible[race]
        ok(ana.act(game, "resign"))

    game = seat_all([ana, ben], decks=[CHOICE])
    ok(put(ana, game, "7S 6S 4D"))
    first.kill()
    second.kill()
    ben = site.serve("--workers", "1").visit(ben)
    ben.move(game, "play", "4S")
    eventually(lambda: since(ben, game)[-1]["card"] == "7S")
    site.manage("verify_games")
