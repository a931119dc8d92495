"""Short games, since every move of a review is searched."""

import json
import re

from games.play import chores
from games.review.chores import judge_next
from tests.support.clock import work
from tests.support.decks import QUICK, stacked
from tests.support.players import ok, seat_all

# For `short`: seat 1 leads, keeps the turn with its Queens, and can then go out with the KH.
SHORT_RULES = {"hand_size": 3}
GO_OUT = [(1, "QS"), (1, "QH"), (1, "KH")]


def short(hidden="3C 4C 5C", stock="9H"):
    held = zip(["QS", "QH", "KH"], hidden.split(), strict=True)
    top = [*(card for pair in held for card in pair), "3S", *stock.split()]
    return top + [card for card in stacked("|", "3S") if card not in top]


def played(players, moves=GO_OUT, deck=None, **terms):
    """A game of `short` that seat 0 resigns after these moves, if it is not over by then."""
    game = seat_all(players, decks=[deck or short()], rules=SHORT_RULES, **terms)
    for seat, move in moves:
        players[seat].move(game, *([move] if move.islower() else ["play", move]))
    if players[0].view(game)["status"] == "active":
        ok(players[0].act(game, "resign"))
    return game


def resigned(players, **terms):
    """A game that ends as soon as it is dealt."""
    game = seat_all(players, **{"decks": [QUICK]} | terms)
    ok(players[0].act(game, "resign"))
    return game


def judge_all():
    steps = 0
    while judge_next():
        steps += 1
    return steps


def reviewed(player, game):
    ok(player.act(game, "review"), 202)
    judge_all()
    review = ok(player.ask(game, "review"))
    assert review["status"] == "ready"
    return review


def work_with_experts():
    while work() + chores.experts.play_next():
        pass


def cards_in(value):
    return set(re.findall(r'"((?:10|[2-9AJQK])[CDHS])"', json.dumps(value, default=str)))
