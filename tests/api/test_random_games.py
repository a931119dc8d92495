"""Random play through the API and the database. tests/engine does far more of it, in memory."""

import random

import pytest

from games.engine.cards import DECK, SUITS
from games.models import Hand, Round
from games.records.verify import verify
from tests.engine.positions import RULE_SETS
from tests.support.players import ok, refused, seat_all, sensible


@pytest.mark.parametrize("number", range(len(RULE_SETS)))
def test_listed_moves_are_taken_and_others_refused(player, number):
    rng, rules = random.Random(number), RULE_SETS[number]._replace(target_score=1)
    players = [player(f"seat{seat}") for seat in range(2 + number % 5)]
    decks = [rng.sample(DECK, 52) for _ in range(3)]
    view = seat_all(players, rules=rules._asdict(), decks=decks)
    while view["status"] == "active":
        mover = players[view["round"]["turn"]]
        if not view["you"]["legal_moves"]:
            view = mover.view(view)
        try_an_unlisted_move(mover, view, rng)
        move = sensible(view, rng) if rng.random() < 0.9 else view["you"]["legal_moves"][-1]
        view = mover.move(view, **move, version=view["version"])["game"]
    for round_ in Round.objects.all():
        hands = Hand.objects.filter(round_number=round_.number).values_list("cards", flat=True)
        assert sorted(" ".join([*hands, round_.stock, round_.discards]).split()) == sorted(DECK)
    verify(ok(mover.ask(view, "record")))


def try_an_unlisted_move(mover, view, rng):
    listed, hand = view["you"]["legal_moves"], view["you"]["hand"]
    card = rng.choice([card for card in DECK if card in hand or rng.random() < 0.05])
    play = {
        "action": "play",
        "card": card,
        "suit": rng.choice([s for s in SUITS if s != card.suit]),
    }
    if play in listed or rng.random() < 0.2:
        stock = view["round"]["stock"]
        move, code = ("pass", "stock_not_empty") if stock else ("draw", "stock_empty")
        refused(mover.act(view, "moves", action=move), 422, code)
    elif card not in hand:
        refused(mover.act(view, "moves", **play), 422, "card_not_in_hand")
    else:
        playable = any(move.get("card") == card for move in listed)
        code = "suit_not_allowed" if playable else "card_not_playable"
        refused(mover.act(view, "moves", **play), 422, code)
