"""Sentences about play: what has happened since a player last moved, and the score.

A whole channel may read them, so they say only what an onlooker sees, and never how the server
came to choose a move.
"""

from collections.abc import Iterator
from itertools import groupby, takewhile

from accounts.models import User
from games.engine.cards import CARDS
from games.engine.game import Game
from games.engine.log import MOVE_TYPES, By, EntryType
from games.engine.rules import Scoring
from games.models import MoveLogEntry
from games.notifications.messages import phrases, terms
from games.store.table import Table

_ENTRIES_READ, _MOVES_TOLD = 200, 6
# Each is said of another player, and of the reader.
_PLAYED = ("{who} played {card}.", "The server played {card} for you.")
_NAMED = (
    "{who} played {card} and named {suit}.",
    "The server played {card} for you, naming {suit}.",
)
_DREW_ONE = ("{who} drew a card.", "The server drew a card for you.")
_DREW = ("{who} drew {count} cards.", "The server drew {count} cards for you.")
_PASSED = ("{who} passed.", "The server passed for you.")
_TOOK_ONE = ("{who} had to take a card.", "You had to take a card.")
_TOOK = ("{who} had to take {count} cards.", "You had to take {count} cards.")
_SKIPPED = ("{who} was skipped.", "You were skipped.")
_WON_ROUND = ("{who} won round {number}.", "You won round {number}.")
_FORFEITED = ("{who} forfeited, and a bot plays on.", "You forfeited, and a bot plays on.")


def of_turn(table: Table, user: User) -> str:
    """The news for a player whose turn it is."""
    assert table.game, "A turn that waits was dealt."
    teller = _Teller(table, table.game.round.turn)
    return " ".join(
        [*teller.happened(table.game), *_position(table, table.game), score(table, user)]
    )


def score(table: Table, user: User) -> str:
    assert table.game, "A game with a score was dealt."
    scores = ", ".join(
        f"{'you' if place.user_id == user.pk else phrases.name(place)} {points}"
        for place, points in zip(table.places, table.game.scores, strict=True)
    )
    told = f"The score in round {table.game.round.number}: {scores}."
    lowest_wins = table.rules.scoring == Scoring.LOWEST_WINS
    return f"{told} {terms.LOWEST_WINS}" if lowest_wins else told


def _position(table: Table, game: Game) -> Iterator[str]:
    round_ = game.round
    top = phrases.card(round_.top_card)
    if round_.suit == round_.top_card.suit:
        yield f"The top card is {top}."
    else:
        yield f"The top card is {top}, and the suit is {round_.suit}."
    if round_.owed:
        yield f"Stacked Twos ask {round_.owed} cards of you."
    for seat, hand in enumerate(round_.hands):
        if len(hand) == 1 and seat != round_.turn:
            yield f"{phrases.subject(table.places[seat])} has one card left."


class _Teller:
    """Tells one seat of the log since its last move by hand."""

    def __init__(self, table: Table, reader: int) -> None:
        self._table, self._reader = table, reader

    def happened(self, game: Game) -> Iterator[str]:
        """Forfeits, the last round's result, and the latest moves of this round."""
        log = MoveLogEntry.objects.filter(game_id=self._table.id, seq__lte=self._table.version)
        entries = list(takewhile(self._is_news, log.order_by("-seq")[:_ENTRIES_READ]))[::-1]
        for entry in entries:
            if entry.type == EntryType.FORFEIT:
                yield self._say(_FORFEITED, entry.seat)
            elif entry.type == EntryType.ROUND_END and entry.round == game.round.number - 1:
                yield self._round_end(entry)
        moves = [e for e in entries if e.type in MOVE_TYPES and e.round == game.round.number]
        # One seat's draws in a row are told as one.
        runs = groupby(moves, lambda e: (e.seat, e.type == EntryType.DRAW or -e.seq))
        for run in [list(run) for _, run in runs][-_MOVES_TOLD:]:
            yield from self._moves(run)

    def _is_news(self, entry: MoveLogEntry) -> bool:
        automatic = entry.fields.get("auto") or entry.fields.get("planned")
        by_hand = entry.fields.get("by") == By.PLAYER and not automatic
        return not (by_hand and entry.seat == self._reader)

    def _round_end(self, entry: MoveLogEntry) -> str:
        if (winner := entry.fields["winner"]) is None:
            return f"Nobody won round {entry.round}."
        return self._say(_WON_ROUND, winner, number=entry.round)

    def _moves(self, run: list[MoveLogEntry]) -> Iterator[str]:
        seat, fields = run[0].seat, run[0].fields
        if run[0].type == EntryType.PASS:
            yield self._say(_PASSED, seat)
        elif run[0].type == EntryType.DRAW:
            count = sum(entry.fields["count"] for entry in run)
            yield self._say(_DREW_ONE if count == 1 else _DREW, seat, count=count)
        else:
            card, suit = CARDS[fields["card"]], fields["suit"]
            words = _PLAYED if suit == card.suit else _NAMED
            yield self._say(words, seat, card=phrases.card(card), suit=suit)
            if (penalty := fields.get("penalty")) and (count := penalty["count"]):
                yield self._say(_TOOK_ONE if count == 1 else _TOOK, penalty["seat"], count=count)
            if "skipped" in fields:
                yield self._say(_SKIPPED, fields["skipped"])

    def _say(self, words: tuple[str, str], seat: int | None, **values: object) -> str:
        assert seat is not None, "Each of these entries is about a seat."
        who = phrases.subject(self._table.places[seat])
        return words[seat == self._reader].format(who=who, **values)
