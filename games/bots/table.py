"""Plays whole games between bots in memory, showing each only what the server would."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from games.engine.cards import DECK, Cards
from games.engine.events import Dealt, Event
from games.engine.game import Game, Shuffle, apply, start
from games.engine.log import Fields, write
from games.engine.moves import Move
from games.engine.rules import ROUND_LIMIT, Rules
from games.engine.sight import SeatView, Sight, seat_view, visible_fields


class Player(NamedTuple):
    choose: Callable[[SeatView, Sequence[Fields], random.Random], Move]
    reads_log: bool


def play(rules: Rules, players: Sequence[Player], seed: str) -> Iterator[tuple[Game, Event]]:
    """Every event of one game, with the game after the move that caused it.

    The decks depend on the seed alone, so different bots can be given the same deals.
    """
    shuffle, rng = shuffler(seed), random.Random(f"moves {seed}")
    logs: dict[int, list[Fields]] = {s: [] for s, player in enumerate(players) if player.reads_log}
    game, events = start(rules, len(players), frozenset(), shuffle)
    while True:
        for event in events:
            for reader, log in logs.items():
                if isinstance(event, Dealt):
                    log.clear()
                log.append(as_seen(event, reader))
            yield game, event
        if game.end_reason:
            return
        seat = game.round.turn
        move = players[seat].choose(seat_view(game, seat), logs.get(seat, ()), rng)
        game, events = apply(game, seat, move, shuffle)


def shuffler(seed: str) -> Shuffle:
    """Gives the seed's decks. Ask for those of the rounds in order."""
    dealer = random.Random(f"decks {seed}")

    @cache
    def deck(number: int) -> Cards:
        # A reshuffle has dice of its own, or how a round was played would change the next deal.
        dice = dealer if number <= ROUND_LIMIT else random.Random(f"decks {seed} {number}")
        return tuple(dice.sample(DECK, len(DECK)))

    return deck


def as_seen(event: Event, reader: int | None) -> Fields:
    """An event's log entry as the seat `reader` sees it, or with None as an onlooker does."""
    type_, _, seat, fields = write(event)
    return {"type": type_, "seat": seat, **visible_fields(type_, seat, fields, Sight(reader))}
