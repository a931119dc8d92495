"""A game's review, a hint, and a practice table with a game's deals."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from accounts.limits import Rate
from config.api.endpoint import endpoint, reply
from config.api.fields import Choice, Input
from config.api.idempotency import KEYED
from games.api.base import PlayerView
from games.api.shapes import Game
from games.bots.levels import Level
from games.engine.moves import move_body
from games.play import tables
from games.review import hints, practice, selectors, services, shapes

_PLAYED = "not_found not_seated game_not_over"


class Practice(Input):
    level = Choice(Level, default=Level.MEDIUM, help_text="Of the bots in other people's seats.")


class ReviewView(PlayerView):
    @endpoint(
        "get_review",
        "Your mistakes and your luck in a game, once you have asked for them",
        replies={200: shapes.Review},
        refuses=f"{_PLAYED} review_failed",
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """Each move is judged only on what your seat could know then. Until you ask for the
        review with a POST, it is `not_found`."""
        return reply(selectors.review_of(selectors.played(id, self.user.pk), self.user.pk))

    @endpoint(
        "request_review",
        "Have your play in a game that is over reviewed",
        headers=KEYED,
        replies={202: shapes.Review},
        refuses=f"{_PLAYED} too_many_reviews review_failed idempotency_key_reused",
        scope="play",
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """The worker does it once, so asking again changes nothing unless it has failed. Read the
        review until its `status` is `ready`."""
        table = selectors.played(id, self.user.pk)
        services.ask(table.id, self.user.pk, self.key)
        return reply(selectors.review_of(table, self.user.pk), 202)


class HintView(PlayerView):
    @endpoint(
        "get_hint",
        "The move with the best chance of winning the round",
        replies={200: shapes.Hint},
        refuses="not_found hint_not_allowed",
        scope="read",
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """Only on your turn, at a table with no other account. It knows no more than you do."""
        table = tables.visible(id, self.user.pk)
        hints.require_allowed(table, self.user.pk)
        self.spend(Rate.HINT)
        return reply({"move": move_body(hints.hint(table, self.user.pk))})


class PracticeView(PlayerView):
    @endpoint(
        "practise_game",
        "Play the deals of a game that is over again, against bots",
        body=Practice,
        headers=KEYED,
        replies={201: Game},
        refuses=f"{_PLAYED} not_dealt too_many_games idempotency_key_reused",
        scope="play",
        example={"level": "hard"},
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """The new table is private and counts for nothing. You have the same seat, and it has the
        same rules, round limit and shuffles. Bots keep their seats and levels."""
        old = selectors.played(id, self.user.pk)
        self.spend(Rate.CREATE_GAME)
        return self.show(practice.play_again(old, self.user, self.body["level"], self.key), 201)
