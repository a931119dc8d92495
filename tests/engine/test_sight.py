import json
import random
import re

import pytest

from games.engine.events import Dealt, RoundEnded
from games.engine.game import apply, legal_moves, start
from games.engine.log import EntryType, write
from games.engine.rules import Rules
from games.engine.sight import EVERYTHING, ONLOOKER, Sight, seat_view, visible_fields
from tests.engine.positions import after, position, shuffled


def shown(event, sight):
    type_, _, seat, fields = write(event)
    return visible_fields(type_, seat, fields, sight)


def test_drawn_cards_are_seen_by_the_seat_that_drew():
    _, (drew,) = after(position("4D | KC", "5S", stock="3H 9S"), "draw")
    assert shown(drew, Sight(0)) == {"count": 2, "cards": ["3H", "9S"]}
    assert shown(drew, Sight(1)) == shown(drew, ONLOOKER) == {"count": 2, "cards": None}


def test_a_penalty_is_seen_by_its_victim_and_not_by_the_twos_player():
    _, (played,) = after(position("2S 4D | KC", "5S", stock="3H 9S"), "2S")
    assert shown(played, Sight(1))["penalty"] == {"seat": 1, "count": 2, "cards": ["3H", "9S"]}
    assert shown(played, Sight(0))["penalty"] == {"seat": 1, "count": 2, "cards": None}


@pytest.mark.parametrize("type_", list(EntryType))
def test_a_field_that_is_not_named_reaches_nobody(type_):
    fields = {"hands": [], "cards": [], "stock": ["AS"]}
    assert "stock" not in visible_fields(type_, 0, fields, EVERYTHING)


def test_a_seats_view_does_not_depend_on_cards_that_it_cannot_see():
    one = position("4D 9S | KC 2H", "5S", stock="3H 8S")
    other = position("4D 9S | 8S 3H", "5S", stock="2H KC")
    assert seat_view(one, 0) == seat_view(other, 0)
    assert seat_view(one, 1) != seat_view(other, 1)
    assert seat_view(one, 0).legal_moves == legal_moves(one, 0)


@pytest.mark.parametrize("players", range(2, 7))
def test_no_entry_names_a_card_that_is_hidden_from_its_reader(players):
    rng, shuffle = random.Random(players), shuffled(players)
    game, events = start(Rules(), players, frozenset({0}), shuffle)
    while not game.end_reason:
        for event in events:
            assert shown(event, EVERYTHING) == write(event).fields
        # The hands left at a round's end are shown to all, and the next deal follows at once.
        event = events[-1]
        assert isinstance(event, Dealt) or not any(isinstance(e, RoundEnded) for e in events)
        for seat in (None, *range(players)):
            known = {*game.round.discards, *(() if seat is None else game.round.hands[seat])}
            text = json.dumps(shown(event, Sight(seat)))
            assert set(re.findall(r'"(\w\w?[CDHS])"', text)) <= known
        turn = game.round.turn
        game, events = apply(game, turn, rng.choice(legal_moves(game, turn)), shuffle)
