"""Reviews and hints, as the OpenAPI schema describes them."""

from rest_framework import serializers as s

from config.api.fields import Choice, Shape
from games.api.shapes import LegalMove

_LUCK = "In rounds won: 0.1 is a tenth of a round in your favour."


class Decision(Shape):
    """A move that you made, by hand or by plan, where more than one was legal."""

    seq = s.IntegerField(help_text="Its entry in the log.")
    played = LegalMove()
    best = LegalMove()
    loss = s.FloatField(help_text="The chance of winning the round that it gave up, from 0 to 1.")
    margin = s.FloatField(help_text="The 95% sampling error of `loss`.")
    mistake = s.BooleanField(help_text="True only if `loss` less `margin` is at least 0.03.")


class Chance(Shape):
    """Your chance of winning the round just after an entry, as far as you could know."""

    seq = s.IntegerField()
    chance = s.FloatField()


class ReviewedRound(Shape):
    number = s.IntegerField()
    luck = s.FloatField(help_text=f"`deal_luck` and `draw_luck` together. {_LUCK}")
    deal_luck = s.FloatField()
    draw_luck = s.FloatField()
    chances = Chance(many=True)


class Review(Shape):
    """While it is pending, its lists are empty and its luck is null."""

    status = Choice(["pending", "ready"], "ReviewStatus")
    progress = s.FloatField(help_text="From 0 to 1.")
    decisions = Decision(many=True)
    rounds = ReviewedRound(many=True)
    luck = s.FloatField(allow_null=True, help_text=f"The sum over the rounds. {_LUCK}")
    deal_luck = s.FloatField(allow_null=True)
    draw_luck = s.FloatField(allow_null=True)


class Hint(Shape):
    move = LegalMove()
