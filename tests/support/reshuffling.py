"""Games that differ only in the order of a reshuffle."""

from uuid import UUID

from games.store import stamps
from tests.support.decks import stacked
from tests.support.players import seat_all

SECRETS = ("a" * 64, "b" * 64)


def up_to_a_reshuffle(players, secret):
    """A game of four in which seat 0 has just drawn one card, from a stock reshuffled by `secret`.

    Every card that it can have drawn is playable, so all that the table knows is always the same.
    """
    deck = stacked("7S | 4S | 5S | 6S", "3S", "9S")
    rules = {"reshuffle": True, "draw": "once_and_play", "draw_two": False}
    game = seat_all(players, decks=[deck], rules=rules)
    stamps.touch([UUID(game["id"])], secret=secret)
    for seat, card in [(1, "4S"), (2, "5S"), (3, "6S"), (0, "7S")]:
        view = players[seat].move(game, "play", card)["game"]
    while not view["round"]["reshuffles"]:
        round_ = view["round"]
        made = players[round_["turn"]].move(game, "pass" if round_["drawn"] else "draw")
        view = made["game"]
    assert (view["round"]["turn"], view["round"]["drawn"], view["round"]["stock"]) == (0, True, 3)
    return game
