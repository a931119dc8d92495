"""Two games that differ only in cards that a viewer cannot see look the same to that viewer."""

import re
from pathlib import Path

from django.db import transaction
from django.urls import get_resolver

from games.engine.cards import DECK
from tests.support.decks import SAMPLE
from tests.support.players import ok, seat_all
from tests.support.reshuffling import SECRETS, up_to_a_reshuffle

# Seat 0 sees none of these: some are in other hands, drawn for a Two, drawn, or deep in the stock.
SWAPS = {"KD": "3H", "7H": "KS", "6D": "JD", "2C": "2D", "9C": "AH"}
SWAPS |= {second: first for first, second in SWAPS.items()}
TWIN = [SWAPS.get(card, card) for card in SAMPLE]
# Ids, the commitment and the numbers of rows differ between any two games.
NOISE = re.compile(r'[0-9a-f-]{36,64}|"id":\d+')

GAMES = Path(__file__).parents[2] / "games"


def every_reply(viewer, game):
    features = [f"games.{urls.parent.name}.urls" for urls in sorted(GAMES.glob("*/urls.py"))]
    features.remove("games.web.urls")
    for pattern in (each for urls in features for each in get_resolver(urls).url_patterns):
        path = str(pattern.pattern).replace("<game:id>", game["id"]).replace("<int:seat>", "1")
        yield path, viewer.get(path.replace("<str:username>", "ben"))
    yield "views", viewer.get("me/stream/", view=True)
    for seq in range(1, viewer.view(game)["version"] + 1):
        yield f"replay {seq}", viewer.ask(game, "replay", seq=seq)
    for route in ("join", "leave", "start", "rematch"):
        yield route, viewer.act(game, route)
    for card in DECK:
        yield card, viewer.act(game, "moves", action="play", card=card, suit="clubs")
    yield "resign", viewer.act(game, "resign")


def without_noise(viewer, game):
    return [
        (NOISE.sub("", name), reply.status_code, NOISE.sub("", reply.text))
        for name, reply in every_reply(viewer, game)
    ]


def seen_by(viewer, players, deck):
    with transaction.atomic():
        game = seat_all(players, decks=[deck])
        for seat, *move in [(1, "play", "9S"), (2, "play", "2S"), (3, "draw"), (3, "play", "8D")]:
            players[seat].move(game, *move)
        replies = without_noise(viewer, game)
        transaction.set_rollback(True)
    return replies


def test_every_route_answers_the_same(clock, ana, ben, cat, dan, player):
    players, onlooker = [ana, ben, cat, dan], player("eve")
    for viewer in (ana, onlooker):
        assert seen_by(viewer, players, SAMPLE) == seen_by(viewer, players, TWIN)
    assert seen_by(dan, players, SAMPLE) != seen_by(dan, players, TWIN)


def test_also_after_a_reshuffle(clock, ana, ben, cat, dan, player):
    def seen(viewer, secret):
        with transaction.atomic():
            replies = without_noise(viewer, up_to_a_reshuffle([ana, ben, cat, dan], secret))
            transaction.set_rollback(True)
        return replies

    for viewer, same in [(ben, True), (player("eve"), True), (ana, False)]:
        first, second = (seen(viewer, secret) for secret in SECRETS)
        assert (first == second) is same


def test_cards_are_for_the_seat_that_received_them_until_the_game_is_over(
    sample, ana, ben, cat, dan
):
    ben.move(sample, "play", "9S")
    cat.move(sample, "play", "2S")
    dan.move(sample, "draw")

    def hidden(viewer):
        deal, _, two, draw = viewer.log(sample)[4:8]
        return [hand is None for hand in deal["hands"]], two["penalty"]["cards"], draw["cards"]

    assert hidden(dan) == ([True, True, True, False], ["6D", "JD"], ["2C"])
    assert hidden(cat) == ([True, True, False, True], None, None)
    for player in (ana, ben, dan):
        ok(player.act(sample, "resign"))
    assert hidden(cat) == ([False] * 4, ["6D", "JD"], ["2C"])
