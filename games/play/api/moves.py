"""Playing."""

from collections.abc import Sequence
from functools import partial
from typing import Any
from uuid import UUID

import orjson
from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework.fields import empty
from rest_framework.request import Request

from accounts.limits import Rate
from accounts.models.user import Autoplay
from config.api.endpoint import endpoint, reply
from config.api.fast_path import on_the_loop, provisional
from config.api.fields import MAX_INTEGER, Choice, Count, Input, Shape
from config.api.idempotency import KEYED
from config.api.problems import invalid
from games.api import shapes
from games.api.base import PlayerView
from games.api.fields import CardField, SuitField
from games.engine.moves import Action, Move
from games.play import autoplay, fast_path, turns
from games.play.api.token_cache import TokenCacheView
from games.projections.access import sight_of
from games.projections.game import game_view
from games.projections.log import log_view
from games.store.table import Entry, Table

_AS_PLAYER = "not_found not_seated forfeited game_not_active"
MAX_SPELLINGS = 500
_valid_moves: dict[bytes, dict[str, Any]] = {}


class NewMove(Input):
    action = Choice(Action)
    card = CardField(required=False, help_text="With `play`.")
    suit = SuitField(required=False, help_text="The suit to follow, if your Eight may name one.")
    version = Count(required=False, help_text="The move applies only to this version of the game.")

    def run_validation(self, data: Any = empty) -> Any:
        """Validates each spelling of a move only once, which saves 5% of a move's time."""
        version = data.get("version") if isinstance(data, dict) else None
        if type(version) is not int or not 0 <= version <= MAX_INTEGER:
            return super().run_validation(data)
        spelling = orjson.dumps(data | {"version": 0})
        if (move := _valid_moves.get(spelling)) is None:
            move = super().run_validation(data)
            if len(_valid_moves) >= MAX_SPELLINGS:
                _valid_moves.clear()
            if len(spelling) < 100:
                _valid_moves[spelling] = move
        return move | {"version": version}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["action"] is not Action.PLAY:
            if "card" in attrs:
                raise invalid("card", _("Only `play` takes a card. Leave it out."))
            if "suit" in attrs:
                raise invalid("suit", _("Only `play` takes a suit. Leave it out."))
        elif "card" not in attrs:
            raise invalid("card", _("Say which card to play."))
        else:
            # Naming the card's own suit and naming none are one move, to an Idempotency-Key too.
            attrs.setdefault("suit", attrs["card"].suit)
        return attrs


class MoveMade(Shape):
    entries = shapes.Entry(many=True, help_text="What the move added to the log.")
    game = shapes.Game()


class MovesView(TokenCacheView, PlayerView):
    @endpoint(
        "move",
        "Play a card, draw or pass; the reply comes after the commit",
        body=NewMove,
        headers=KEYED,
        replies={201: MoveMade},
        refuses=f"{_AS_PLAYER} stale_version not_your_turn card_not_in_hand card_not_playable "
        "suit_not_allowed stock_empty stock_not_empty already_drawn idempotency_key_reused",
        scope="play",
        example={"action": "draw"},
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """Send one of `you.legal_moves`. With `version`, the move is refused if the game has gone
        on since you read it. If the reply is lost, send it again with the same Idempotency-Key."""
        body, user_id = self.body, self.user.pk
        move = Move(body["action"], body.get("card"), body.get("suit"))
        asked = id, user_id, move, body.get("version"), self.key
        prepared = fast_path.prepare(*asked, self.claim)
        if prepared and on_the_loop(request._request):
            make = partial(fast_path.make_on_the_loop, prepared)
            return provisional(self._made(*prepared.step), make)
        if prepared and fast_path.make(prepared):
            return self._made(*prepared.step)
        self.check_token()
        table, entries, _repeat = turns.move(*asked)
        return self._made(table, entries)

    def _made(self, table: Table, entries: Sequence[Entry]) -> HttpResponse:
        log = log_view(entries, sight_of(table, self.user.pk))
        return reply({"entries": log, "game": game_view(table, self.user.pk)}, 201)


class ResignView(PlayerView):
    @endpoint(
        "resign",
        "Forfeit your seat; a bot plays it on",
        headers=KEYED,
        replies={200: shapes.Game},
        refuses=_AS_PLAYER,
        scope="play",
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """You rank below everyone who plays on, whatever your score. The game ends at once if only
        one seat, or no person, is left playing."""
        return self.show(turns.resign(id, self.user.pk, self.key))


class AutoplayChoice(Input):
    mode = Choice(Autoplay)


class AutoplayView(PlayerView):
    @endpoint(
        "set_autoplay",
        "Have the server play your turns that offer no choice, or stop it",
        body=AutoplayChoice,
        headers=KEYED,
        replies={200: shapes.Game},
        refuses=f"{_AS_PLAYER} idempotency_key_reused",
        scope="play",
        example={"mode": "forced"},
    )
    def post(self, request: Request, id: UUID) -> HttpResponse:
        """Under `forced` the server draws or passes when you have nothing to play, and plays your
        one playable card unless that is an Eight with other cards behind it. Such entries have
        `auto: true`, which everyone sees. It takes effect at once and leaves `version` as it is."""
        self.spend(Rate.AUTOPLAY)
        return self.show(autoplay.switch(id, self.user.pk, self.body["mode"], self.key))
