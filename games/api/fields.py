"""Input fields that several routes have."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.api.fields import Username
from config.api.fields import Count, Input, Items
from config.api.problems import invalid
from games.api.sentences import translate
from games.engine import clocks
from games.engine.cards import DECK, Card, Suit, parse_card, parse_suit
from games.engine.rules import ROUND_LIMIT
from games.models import Visibility


class _Parsed(serializers.Field[Any, Any, Any, Any]):
    parse: Callable[[str], Any]

    def to_internal_value(self, data: Any) -> Any:
        try:
            return self.parse(data if isinstance(data, str) else "")
        except ValueError as error:
            raise serializers.ValidationError(translate(error.args[0])) from None


@extend_schema_field({"type": "string", "enum": list(map(str, DECK))}, component_name="Card")
class CardField(_Parsed):
    parse = staticmethod(parse_card)


@extend_schema_field({"type": "string", "enum": list(map(str, Suit))}, component_name="Suit")
class SuitField(_Parsed):
    parse = staticmethod(parse_suit)


class DeckField(Items):
    child = CardField()

    def __init__(self) -> None:
        super().__init__(max_length=len(DECK))

    def to_internal_value(self, data: Any) -> Any:
        deck: list[Card] = super().to_internal_value(data)
        if len(deck) != len(DECK):
            raise serializers.ValidationError(self.wrong_length(len(deck)))
        if missing := [card for card in DECK if card not in deck]:
            message = _("Give each card once. Missing: {cards}.").format(cards=" ".join(missing))
            raise serializers.ValidationError(message)
        return tuple(deck)

    def wrong_length(self, length: int) -> str:
        return _("A deck has 52 cards, and this has {length}.").format(length=length)


class Entropy(serializers.RegexField):
    def __init__(self) -> None:
        super().__init__(
            r"^[A-Za-z0-9_-]*$",
            max_length=64,
            default="",
            allow_blank=True,
            help_text="Your share in the shuffle. Choose it at random, after seeing `commitment`.",
            error_messages={
                "invalid": gettext_lazy("Use only the letters A to Z, digits, _ and -.")
            },
        )


class WithInviteCode(Input):
    invite_code = serializers.CharField(
        max_length=100, default="", allow_blank=True, help_text="For a private table that waits."
    )


class PlayerName(Username):
    """A username, in lower case so that a retry which spells it differently is the same request.

    It may have an @ before it.
    """

    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(data).lower().removeprefix("@")


def club() -> serializers.UUIDField:
    help_text = "A club of yours. It is then private, and open to the members with no code."
    return serializers.UUIDField(required=False, help_text=help_text)


def settle_visibility(attrs: dict[str, Any], default: Visibility) -> None:
    """Fills in the `visibility` of a new table or tournament. In a club it is private."""
    if "club" not in attrs:
        attrs.setdefault("visibility", default)
    elif attrs.setdefault("visibility", Visibility.PRIVATE) != Visibility.PRIVATE:
        raise invalid("visibility", _("What is in a club is private. Leave this out."))


def turn_seconds(**kwargs: Any) -> Count:
    return Count(clocks.shortest_turn(rated=False), clocks.LONGEST_TURN, **kwargs)


def max_rounds(**kwargs: Any) -> Count:
    help_text = f"The game ends after this round at the latest. No game has over {ROUND_LIMIT}."
    return Count(1, ROUND_LIMIT, help_text=help_text, **kwargs)


def time_limit_seconds(**kwargs: Any) -> Count:
    help_text = "This long after the first deal the server plays the round out, and the game ends."
    least = clocks.shortest_time_limit(rated=False)
    return Count(least, clocks.LONGEST_TIME_LIMIT, help_text=help_text, **kwargs)
