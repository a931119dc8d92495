"""The admin's pages for games."""

from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse

from accounts.models import User
from games.engine.sight import EVERYTHING
from games.models import ChatMessage, Damage, Game
from games.moderation import guards
from games.moderation.admin import effects, game_page, words
from games.moderation.admin.filters import GameFilter
from games.moderation.admin.forms import LookForm
from games.moderation.admin.section import PAGE, Act, Section, actor, split
from games.moderation.selectors import evidence, searches
from games.moderation.selectors.games import damaged_rows, listed
from games.moderation.services import results, tables
from games.projections.access import sight_of
from games.projections.game import game_view
from games.store.damage import Damaged
from games.store.load import load
from games.store.table import Table

LATEST_CHAT = 200
ABORT = Act(
    "Abort the game",
    "It ends at once, with no winner and no change to ratings. This cannot be undone.",
    "The game is aborted.",
    grave=True,
)
FORFEIT = Act(
    "Forfeit the seat",
    "It ranks below the others. This cannot be undone.",
    "The seat is forfeited.",
    grave=True,
)
VOID = Act("Void the game", "It counts for nothing.", "The game is voided.", grave=True)
LOOK = Act(
    "Look at the hidden cards",
    "You see every hand of this game. The look, and each step you take through the log with the "
    "hands shown, goes into the audit log.",
    form=LookForm,
)


@admin.register(Game)
class Games(Section):
    view_right = "games.view_game"

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.search, "changelist"),
            self.route("<uuid:id>/change/", self.show, "change"),
            self.route("<uuid:id>/look/", self.look, "look", guards.SEE_HIDDEN_CARDS),
            self.route("<uuid:id>/abort/", self.abort, "abort", guards.MODERATE_GAME),
            self.route("<uuid:id>/void/", self.void, "void", guards.MODERATE_GAME),
            self.route(
                "<uuid:id>/seats/<int:seat>/forfeit/", self.forfeit, "forfeit", guards.MODERATE_GAME
            ),
        ]

    def search(self, request: HttpRequest) -> HttpResponse:
        form = GameFilter(request.GET)
        ids, last = split(searches.game_ids(form.cleaned_data, PAGE + 1) if form.is_valid() else [])
        return self.page(request, "games", "Games", form=form, games=listed(ids), after=last)

    def show(self, request: HttpRequest, id: UUID) -> HttpResponse:
        try:
            return self._game(request, _stored(id), _seq(request))
        except Damaged as damage:
            game = damaged_rows([id])[id]
            title = f"Game {str(id)[:8]}"
            return self.page(request, "damaged", title, game=game, fault=damage.fault)

    def look(self, request: HttpRequest, id: UUID) -> HttpResponse:
        def do(moderator: User, reason: str, seq: int | None) -> HttpResponse:
            return self._game(request, tables.look(moderator, id, reason), seq, reason)

        return self._ask(request, _stored(id), LOOK, do, initial={"seq": _seq(request)})

    def abort(self, request: HttpRequest, id: UUID) -> HttpResponse:
        """The form that aborts a game. It loads nothing first, since the game may be damaged."""
        guards.require_no_stake_by_seats(actor(request), id)
        if not (found := listed([id])):
            raise Game.DoesNotExist
        act, game = ABORT, found[0]
        if game.get("tournament"):
            act = act._replace(effect=f"{act.effect} In its tournament each player gets ½ a point.")
        return self.ask(request, act, partial(tables.abort, game_id=id), _address(id), game=game)

    def forfeit(self, request: HttpRequest, id: UUID, seat: int) -> HttpResponse:
        table = _stored(id)
        act = FORFEIT._replace(effect=effects.of_forfeit(table, seat))
        return self._ask(request, table, act, partial(tables.forfeit, game_id=id, seat=seat), seat)

    def void(self, request: HttpRequest, id: UUID) -> HttpResponse:
        table = _stored(id)
        guards.require_impartial(actor(request), [id])
        act = VOID._replace(effect=effects.of_void(table))
        return self._ask(request, table, act, partial(results.void, game_id=id))

    def _ask(
        self,
        request: HttpRequest,
        table: Table,
        act: Act,
        do: Any,
        seat: int | None = None,
        initial: dict[str, Any] | None = None,
    ) -> HttpResponse:
        guards.require_no_stake(actor(request), table)
        game = game_view(table, None)
        chosen = next((each for each in game["seats"] if each["seat"] == seat), None)
        return self.ask(request, act, do, _address(table.id), initial, game=game, chosen=chosen)

    def _game(
        self, request: HttpRequest, table: Table, seq: int | None, look_reason: str = ""
    ) -> HttpResponse:
        sight = EVERYTHING if look_reason else sight_of(table, None)
        chat = ChatMessage.objects.filter(game=table.id, number__gt=table.chat_count - LATEST_CHAT)
        audit = searches.audit_entries({"subject": f"game:{table.id}"})[:PAGE]
        return self.page(
            request,
            "game",
            f"Game {str(table.id)[:8]}",
            **game_page.describe(table, seq, sight),
            look_reason=look_reason,
            stake=guards.has_stake(actor(request), table),
            damage=Damage.objects.filter(pk=table.id).first(),
            played=table.seat_of(actor(request).pk) is not None,
            chat=chat.select_related("author").order_by("number"),
            earlier_chat=table.chat_count > LATEST_CHAT,
            reports=evidence.reports_for(actor(request))
            .filter(game=table.id)
            .order_by("-id")[:PAGE],
            audit=words.audit_lines(audit),
            address=_address(table.id),
            here=_address(table.id) + (f"?seq={seq}" if seq else ""),
        )


def _address(game_id: UUID) -> str:
    return reverse("admin:games_game_change", args=[game_id])


def _seq(request: HttpRequest) -> int | None:
    text = request.GET.get("seq", "")[:9]
    return int(text) if text.isdecimal() else None


def _stored(game_id: UUID) -> Table:
    if table := load(game_id):
        return table
    raise Game.DoesNotExist
