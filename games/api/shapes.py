"""The replies about games, as the OpenAPI schema describes them."""

from collections.abc import Iterable
from typing import Any

from rest_framework import serializers as s

from config.http.fields import Shape
from games.api.fields import CardField, SuitField
from games.bots.levels import Level
from games.engine import events, log, moves, rules
from games.models import SeatState, Status, Visibility


def one_of(values: Iterable[str], **kwargs: Any) -> s.ChoiceField:
    return s.ChoiceField(list(map(str, values)), **kwargs)


def pile(**kwargs: Any) -> s.ListField:
    return s.ListField(child=CardField(), **kwargs)


class Rules(Shape):
    draw_two = s.BooleanField()
    skip = s.BooleanField()
    reverse = s.BooleanField()
    eights = one_of(rules.Eights)
    draw = one_of(rules.Draw)
    target_score = s.IntegerField()


class Seat(Shape):
    seat = s.IntegerField()
    state = one_of(SeatState)
    username = s.CharField(
        allow_null=True, help_text="Null if open, a bot's or a deleted account's."
    )
    bot = one_of(Level, allow_null=True)
    forfeited = s.BooleanField()
    score = s.IntegerField()
    card_count = s.IntegerField()
    rank = s.IntegerField(allow_null=True, help_text="Once the game is finished.")


class Round(Shape):
    number = s.IntegerField()
    dealer = s.IntegerField()
    turn = s.IntegerField()
    direction = one_of(["clockwise", "counterclockwise"])
    top_card = CardField()
    suit = SuitField(help_text="The suit to follow.")
    stock = s.IntegerField(help_text="How many cards are left to draw.")
    deadline = s.DateTimeField(allow_null=True, help_text="Null only in a replay.")


class RoundResult(Shape):
    number = s.IntegerField()
    winner = s.IntegerField(allow_null=True)
    points = s.IntegerField()
    blocked = s.BooleanField()
    hands = s.ListField(child=pile(), help_text="By seat, the cards left.")


class LegalMove(Shape):
    action = one_of(moves.Action)
    card = CardField(required=False)
    suit = SuitField(required=False)


class You(Shape):
    seat = s.IntegerField()
    hand = pile()
    legal_moves = LegalMove(many=True, help_text="Empty off turn. Each is a valid move's body.")


class Fairness(Shape):
    commitment = s.CharField(help_text="SHA-256 of the secret, in hex.")
    entropy = s.ListField(child=s.CharField(allow_blank=True))
    secret = s.CharField(allow_null=True, help_text="Shown once the game is over.")


class Outcome(Shape):
    id = s.UUIDField()
    status = one_of(Status)
    seats = Seat(many=True)
    last_round = RoundResult(allow_null=True)
    winner = s.IntegerField(allow_null=True)
    end_reason = one_of(events.EndReason, allow_null=True)


class Terms(Outcome):
    rated = s.BooleanField()
    practice = s.BooleanField(help_text="The host preset some decks.")
    turn_seconds = s.IntegerField()
    created_at = s.DateTimeField()
    finished_at = s.DateTimeField(allow_null=True)
    rules = Rules()
    fairness = Fairness()


class Game(Terms):
    """A game as the caller may see it."""

    version = s.IntegerField(help_text="The `seq` of the newest log entry.")
    visibility = one_of(Visibility)
    host = s.CharField(allow_null=True)
    invited = s.BooleanField(help_text="A seat is held for you.")
    invite_code = s.CharField(allow_null=True)
    rematch_id = s.UUIDField(allow_null=True)
    updated_at = s.DateTimeField()
    expires_at = s.DateTimeField(allow_null=True, help_text="When a waiting table gives up.")
    round = Round(allow_null=True)
    you = You(allow_null=True)


class Penalty(Shape):
    seat = s.IntegerField()
    count = s.IntegerField()
    cards = pile(allow_null=True)


class Entry(Shape):
    """A line of the log. Its `type` says which fields it has. Hidden cards are null."""

    seq = s.IntegerField()
    type = one_of(log.EntryType)
    at = s.DateTimeField()
    round = s.IntegerField(required=False)
    seat = s.IntegerField(required=False)
    username = s.CharField(required=False, allow_null=True)
    bot = one_of(Level, required=False, allow_null=True)
    removed = s.BooleanField(required=False, help_text="The host freed the seat.")
    dealer = s.IntegerField(required=False)
    starter = CardField(required=False)
    hands = s.ListField(child=pile(allow_null=True), required=False)
    by = one_of(log.By, required=False)
    card = CardField(required=False)
    suit = SuitField(required=False)
    skipped = s.IntegerField(required=False)
    reversed = s.BooleanField(required=False)
    penalty = Penalty(required=False)
    count = s.IntegerField(required=False)
    cards = pile(required=False, allow_null=True)
    reason = one_of(events.ForfeitReason, required=False)
    number = s.IntegerField(required=False)
    winner = s.IntegerField(required=False, allow_null=True)
    points = s.IntegerField(required=False)
    blocked = s.BooleanField(required=False)
    scores = s.ListField(child=s.IntegerField(), required=False)
    end_reason = one_of(events.EndReason, required=False)
