"""Quick match."""

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request

from accounts.limits import Rate
from config.api.endpoint import endpoint
from config.api.fields import Count, Input
from config.api.idempotency import KEYED
from games.api import shapes
from games.api.base import PlayerView
from games.api.fields import Entropy, max_rounds, time_limit_seconds, turn_seconds
from games.api.rules import WantedRules
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.lobby import quick_match


class WantedGame(Input):
    players = Count(
        MIN_PLAYERS, MAX_PLAYERS, required=False, help_text="Without it, any; a new table has 4."
    )
    rules = WantedRules(required=False)
    turn_seconds = turn_seconds(required=False, help_text="Without it, an hour or more.")
    max_rounds = max_rounds(required=False)
    time_limit_seconds = time_limit_seconds(required=False)
    rated = serializers.BooleanField(default=False)
    entropy = Entropy()


class MatchView(PlayerView):
    @endpoint(
        "match_game",
        "Sit at the oldest waiting public table that fits (200), or open one (201)",
        body=WantedGame,
        headers=KEYED,
        replies={200: shapes.Game, 201: shapes.Game},
        refuses="not_found guest too_many_games idempotency_key_reused",
        scope="play",
        example={"players": 2},
    )
    def post(self, request: Request) -> HttpResponse:
        """A table must fit every field given. If you already wait at one that does, you get that,
        or are moved from it to others who wait. No table has a limit or a house rule that was
        not asked for. If all who wait at a table left its size or clock open, a later search may
        set it.

        Practice tables and tables with someone away are never matched, and bot accounts only with
        each other. While you are away you are seated only at a table of your own.
        """
        self.spend(Rate.SEATING)
        wishes = {name: value for name, value in self.body.items() if name != "entropy"}
        # A program may wait on the id that it was given, and would never hear of another.
        movable = not (self.user.is_bot_account or self.credential.named)
        search = quick_match.Search(self.user, wishes, self.body["entropy"], movable)
        table, opened = quick_match.match(search, self.key)
        return self.show(table, 201 if opened else 200)
