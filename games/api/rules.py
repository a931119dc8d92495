"""A table's rules as requests give them, and the presets that `server/` lists."""

from typing import Any

from rest_framework import serializers

from accounts.api import server_facts
from config.api.fields import Choice, Count, Input
from games.api import shapes
from games.engine import rules

_USUAL = rules.Rules()


class WantedRules(Input):
    """The rules that a table must have."""

    draw_two = serializers.BooleanField(required=False)
    skip = serializers.BooleanField(required=False)
    reverse = serializers.BooleanField(required=False)
    eights = Choice(rules.Eights, required=False)
    draw = Choice(rules.Draw, required=False)
    target_score = Count(1, rules.MAX_TARGET_SCORE, required=False)
    hand_size = Count(
        rules.MIN_HAND_SIZE,
        rules.MAX_HAND_SIZE,
        required=False,
        help_text=f"Times the number of seats, it is at most {rules.MAX_DEALT}.",
    )
    penalty = Choice(rules.Penalty, required=False, help_text="What a Two does, with `draw_two`.")
    reshuffle = serializers.BooleanField(
        required=False, help_text="Whether the discards refill an empty stock."
    )
    skip_rank = shapes.Rank(required=False, help_text="The rank that `skip` applies to.")
    reverse_rank = shapes.Rank(required=False, help_text="Another, for `reverse`.")
    scoring = Choice(rules.Scoring, required=False)


class ChosenRules(WantedRules):
    """A table's rules. Each one that is left out has its default."""

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        for name, field in fields.items():
            field.default = getattr(_USUAL, name)
        return fields


server_facts.register(
    "presets",
    shapes.Preset(many=True),
    lambda: [{"name": name, "rules": each._asdict()} for name, each in rules.PRESETS.items()],
)
