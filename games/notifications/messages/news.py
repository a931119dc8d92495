"""Sentences about play: what has happened since a player last moved, and the score.

A whole channel may read them, so they say only what an onlooker sees, and never how the server
came to choose a move.
"""

from collections.abc import Iterator
from itertools import groupby, takewhile

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.engine.cards import CARDS, Card
from games.engine.game import Game
from games.engine.log import MOVE_TYPES, By, EntryType
from games.engine.rules import Scoring
from games.models import MoveLogEntry
from games.notifications.messages import phrases, terms
from games.store.table import Table

_ENTRIES_READ, _MOVES_TOLD = 200, 6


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
        # Translators: The reader's part of a list of scores, such as "ana 12, you 30".
        _("you {points}").format(points=points)
        if place.user_id == user.pk
        else f"{phrases.name(place)} {points}"
        for place, points in zip(table.places, table.game.scores, strict=True)
    )
    told = _("The score in round {number}: {scores}.").format(
        number=table.game.round.number, scores=scores
    )
    lowest_wins = table.rules.scoring == Scoring.LOWEST_WINS
    return f"{told} {terms.LOWEST_WINS}" if lowest_wins else told


def _position(table: Table, game: Game) -> Iterator[str]:
    round_ = game.round
    top = phrases.card(round_.top_card)
    if round_.suit == round_.top_card.suit:
        yield _("The top card is {card}.").format(card=top)
    else:
        suit = phrases.suit(round_.suit)
        yield _("The top card is {card}, and the suit is {suit}.").format(card=top, suit=suit)
    if owed := round_.owed:
        yield ngettext(
            "Stacked Twos ask {count} card of you.", "Stacked Twos ask {count} cards of you.", owed
        ).format(count=owed)
    held = len(round_.hands[round_.turn])
    yield ngettext("You hold {count} card.", "You hold {count} cards.", held).format(count=held)
    for seat, hand in enumerate(round_.hands):
        if len(hand) == 1 and seat != round_.turn:
            yield _("{name} has one card left.").format(name=phrases.subject(table.places[seat]))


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
                yield self._say(
                    entry.seat,
                    _("{name} forfeited, and a bot plays on."),
                    _("You forfeited, and a bot plays on."),
                )
            elif entry.type == EntryType.ROUND_END and entry.round == game.round.number - 1:
                yield self._round_end(entry)
        moves = [e for e in entries if e.type in MOVE_TYPES and e.round == game.round.number]
        # One seat's draws in a row are told as one.
        runs = groupby(moves, lambda e: (e.seat, e.type == EntryType.DRAW or -e.seq))
        for run in [list(run) for _key, run in runs][-_MOVES_TOLD:]:
            yield from self._moves(run)

    def _is_news(self, entry: MoveLogEntry) -> bool:
        automatic = entry.fields.get("auto") or entry.fields.get("planned")
        by_hand = entry.fields.get("by") == By.PLAYER and not automatic
        return not (by_hand and entry.seat == self._reader)

    def _round_end(self, entry: MoveLogEntry) -> str:
        if (winner := entry.fields["winner"]) is None:
            return _("Nobody won round {number}.").format(number=entry.round)
        won = _("{name} won round {number}."), _("You won round {number}.")
        return self._say(winner, *won, number=entry.round)

    def _moves(self, run: list[MoveLogEntry]) -> Iterator[str]:
        seat, fields = run[0].seat, run[0].fields
        if run[0].type == EntryType.PASS:
            yield self._say(seat, _("{name} passed."), _("The server passed for you."))
        elif run[0].type == EntryType.DRAW:
            yield self._drew(seat, sum(entry.fields["count"] for entry in run))
        else:
            yield self._played(seat, CARDS[fields["card"]], fields["suit"])
            if (penalty := fields.get("penalty")) and penalty["count"]:
                yield self._took(penalty["seat"], penalty["count"])
            if "skipped" in fields:
                yield self._say(fields["skipped"], _("{name} was skipped."), _("You were skipped."))

    def _played(self, seat: int | None, card: Card, suit: str) -> str:
        if suit == card.suit:
            words = _("{name} played {card}."), _("The server played {card} for you.")
        else:
            words = (
                _("{name} played {card} and named {suit}."),
                _("The server played {card} for you, naming {suit}."),
            )
        return self._say(seat, *words, card=phrases.card(card), suit=phrases.suit(suit))

    def _drew(self, seat: int | None, count: int) -> str:
        return self._say(
            seat,
            ngettext("{name} drew {count} card.", "{name} drew {count} cards.", count),
            ngettext(
                "The server drew {count} card for you.",
                "The server drew {count} cards for you.",
                count,
            ),
            count=count,
        )

    def _took(self, seat: int, count: int) -> str:
        return self._say(
            seat,
            ngettext(
                "{name} had to take {count} card.", "{name} had to take {count} cards.", count
            ),
            ngettext("You had to take {count} card.", "You had to take {count} cards.", count),
            count=count,
        )

    def _say(self, seat: int | None, of_another: str, of_reader: str, **values: object) -> str:
        assert seat is not None, "Each of these entries is about a seat."
        words = of_reader if seat == self._reader else of_another
        return words.format(name=phrases.subject(self._table.places[seat]), **values)
