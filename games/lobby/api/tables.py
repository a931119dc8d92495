"""Opening a table, and the lobby."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from accounts.limits import Rate
from config.api.endpoint import endpoint
from config.api.fields import Choice, Choices, Count, Input, Items
from config.api.idempotency import KEYED
from config.api.paging import PageQuery
from config.api.problems import invalid
from config.api.schema.operations import page_of
from games.api import fields, shapes
from games.api.base import PlayerView
from games.api.fields import DeckField, PlayerName, max_rounds, time_limit_seconds, turn_seconds
from games.api.rules import ChosenRules
from games.bots.levels import Level
from games.engine.rules import HOUSE_RULES, MAX_PLAYERS, MIN_PLAYERS, Rules
from games.lobby import hosting, lists
from games.lobby.api import pages
from games.models import Status, Visibility
from games.records.settings import MOST_DECKS
from games.store import clubs

_USUAL, _PLAN = Rules(), hosting.Plan()


class NewGame(Input):
    players = Count(MIN_PLAYERS, MAX_PLAYERS, default=_PLAN.players)
    rules = ChosenRules(required=False)
    visibility = Choice(Visibility, required=False, help_text="Private by default with `invite`.")
    invite = Items(child=PlayerName(), default=list, max_length=MAX_PLAYERS - 1)
    bots = Items(child=Choice(Level), default=list, max_length=MAX_PLAYERS - 1)
    turn_seconds = turn_seconds(default=_PLAN.turn_seconds)
    max_rounds = max_rounds(required=False)
    time_limit_seconds = time_limit_seconds(required=False)
    rated = serializers.BooleanField(default=False)
    club = fields.club()
    decks = Items(
        child=DeckField(),
        default=list,
        max_length=MOST_DECKS,
        help_text="The 52 cards, front first, for each of the first rounds. Makes it practice.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        # Stored receipts hold a digest of this body, and those of 1.1 have no house rules in it.
        attrs["rules"] = {
            name: value
            for name, value in (attrs.get("rules") or _USUAL._asdict()).items()
            if name not in HOUSE_RULES or value != getattr(_USUAL, name)
        }
        usual = Visibility.PRIVATE if attrs["invite"] else Visibility.PUBLIC
        fields.settle_visibility(attrs, usual)
        return attrs


class LobbyQuery(PageQuery):
    status = Choices(Status, required=False, help_text="`waiting` for the tables one can join.")
    players = Count(MIN_PLAYERS, MAX_PLAYERS, required=False, help_text="Tables of this size.")
    rated = serializers.BooleanField(required=False)


class GamesView(PlayerView):
    @endpoint(
        "list_games",
        "Public games, newest first",
        query=LobbyQuery,
        replies={200: page_of(shapes.Game)},
        scope="read",
    )
    def get(self, request: Request) -> HttpResponse:
        """With `status=waiting` this is the lobby, and with `status=active` the games that you can
        watch. Tables that a block or a removal keeps you from joining are left out."""
        return pages.polled_page(self, lists.lobby, ("-created_at", "-id"))

    @endpoint(
        "create_game",
        "Open a table, with you as its host in seat 0",
        body=NewGame,
        headers=KEYED,
        replies={201: shapes.Game},
        refuses="not_found guest blocked too_many_games idempotency_key_reused",
        scope="play",
        example={"players": 2, "bots": ["medium"], "max_rounds": 1},
    )
    def post(self, request: Request) -> HttpResponse:
        """The cards are dealt as soon as every seat is taken, which with enough `bots` is at once.
        `max_rounds` and `time_limit_seconds` make the game end sooner than its target score
        would."""
        body = self.body
        if str(self.user.username).lower() in body["invite"]:
            raise invalid("invite", _("You have seat 0 already. Leave yourself out."))
        self.spend(Rate.CREATE_GAME)
        self.spend(Rate.INVITE, len(body["invite"]))
        club = clubs.joined(body["club"], self.user.pk) if "club" in body else None
        plan = hosting.Plan(**body)._replace(rules=Rules(**body["rules"]), club=club)
        return self.show(hosting.create(self.user, plan, self.key), 201)
