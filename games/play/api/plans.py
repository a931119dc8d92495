"""Plans."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request

from accounts.limits import Rate
from config.api.endpoint import endpoint, reply
from config.api.fields import Count, Input, Items
from config.api.problems import invalid
from games.api import shapes
from games.api.base import PlayerView
from games.api.fields import CardField, SuitField
from games.engine.cards import DECK, EIGHT, SUITS, Card, Suit
from games.engine.plan import plan_body, read_plan
from games.play import plans

_AS_PLAYER = "not_found not_seated forfeited game_not_active"


@extend_schema_field(serializers.DictField(child=SuitField()))
class NamedSuits(serializers.Field[Any, Any, Any, Any]):
    """An object from Eights to suits."""

    def to_internal_value(self, data: Any) -> dict[str, Suit]:
        if not isinstance(data, dict) or len(data) > len(SUITS):
            raise serializers.ValidationError(_("Send an object that gives each Eight its suit."))
        named = {}
        for name, suit in data.items():
            card = CardField().to_internal_value(name)
            if card.rank != EIGHT:
                raise serializers.ValidationError(_("Only an Eight names a suit."))
            if card in named:
                raise serializers.ValidationError(_("Give each Eight once."))
            named[str(card)] = SuitField().to_internal_value(suit)
        return named


class NewPlan(Input):
    round = Count(help_text="The number of the round that is in play.")
    cards = Items(
        child=CardField(),
        max_length=len(DECK),
        help_text="Cards of your hand, in the order in which you would rather play them.",
    )
    suits = NamedSuits(
        required=False,
        help_text="What Eights among `cards` are to name, if they may. Without it, the suit of "
        "which you then hold most other cards.",
    )
    stop_at = Count(0, len(DECK), default=0, help_text=shapes.STOP_AT)

    def validate_cards(self, cards: list[Card]) -> list[Card]:
        if len(set(cards)) < len(cards):
            raise serializers.ValidationError(_("Give each card once."))
        return cards

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs.setdefault("suits", {}).keys() <= set(attrs["cards"]):
            raise invalid("suits", _("Name a suit only for an Eight that is in `cards`."))
        return attrs


class PlanView(PlayerView):
    @endpoint(
        "set_plan",
        "Have the server play your cards in an order of your choice",
        body=NewPlan,
        replies={200: shapes.Game},
        refuses=f"{_AS_PLAYER} stale_version card_not_in_hand",
        scope="play",
        example={"round": 1, "cards": [], "stop_at": 1},
    )
    def put(self, request: Request, id: UUID) -> HttpResponse:
        """Until the round ends, the server takes your turns at once, the current one included.
        With no choice it makes autoplay's move. If every playable card is in `cards`, it plays the
        first of them. Otherwise the turn waits for you, and the plan stays. Only you see the plan,
        but everyone sees `planned: true` on its moves. It leaves `version` as it is."""
        self.spend(Rate.PLAN)
        return self.show(plans.set_plan(id, self.user.pk, read_plan(self.body)))

    @endpoint("end_plan", "End your plan", replies={204: None}, refuses=_AS_PLAYER, scope="play")
    def delete(self, request: Request, id: UUID) -> HttpResponse:
        """It is no error if you have none."""
        self.spend(Rate.PLAN)
        plans.end_plan(id, self.user.pk)
        return reply()


class OfferView(PlayerView):
    @endpoint(
        "get_plan_offer",
        "A sensible plan for your hand",
        replies={200: shapes.Plan},
        refuses=_AS_PLAYER,
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """A ready body for `PUT games/{id}/plan/`. It follows your longest suits, keeps your Eights
        for last, and is worked out from your hand alone."""
        return reply(plan_body(plans.offer(id, self.user.pk)))
