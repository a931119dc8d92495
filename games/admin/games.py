from typing import Any
from uuid import UUID

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse

from accounts.models import User
from games.admin import game_page, words
from games.admin.filters import GameFilter
from games.admin.forms import LookForm
from games.admin.section import PAGE, Act, Section, actor, split
from games.engine.sight import EVERYTHING
from games.models import ChatMessage, Game, Report
from games.projections.access import sight_of
from games.projections.game import game_view
from games.selectors import searches
from games.services.moderation import guards, tables
from games.store.load import load, load_many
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
    "A bot plays it from now on, and it ranks below the others. This cannot be undone.",
    "The seat is forfeited.",
    grave=True,
)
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
            self.route(
                "<uuid:id>/seats/<int:seat>/forfeit/", self.forfeit, "forfeit", guards.MODERATE_GAME
            ),
        ]

    def search(self, request: HttpRequest) -> HttpResponse:
        form = GameFilter(request.GET)
        ids, last = split(searches.game_ids(form.cleaned_data, PAGE + 1) if form.is_valid() else [])
        games = [game_view(table, None) for table in load_many(ids)]
        return self.page(request, "games", "Games", form=form, games=games, after=last)

    def show(self, request: HttpRequest, id: UUID) -> HttpResponse:
        text = request.GET.get("seq", "")[:9]
        return self._game(request, _stored(id), int(text) if text.isdecimal() else None)

    def look(self, request: HttpRequest, id: UUID) -> HttpResponse:
        def do(moderator: User, reason: str, seq: int | None) -> HttpResponse:
            return self._game(request, tables.look(moderator, id, reason), seq, reason)

        return self._ask(request, id, LOOK, do)

    def abort(self, request: HttpRequest, id: UUID) -> HttpResponse:
        return self._ask(request, id, ABORT, lambda by, reason: tables.abort(by, id, reason))

    def forfeit(self, request: HttpRequest, id: UUID, seat: int) -> HttpResponse:
        return self._ask(
            request, id, FORFEIT, lambda by, reason: tables.forfeit(by, id, seat, reason), seat
        )

    def _ask(
        self, request: HttpRequest, id: UUID, act: Act, do: Any, seat: int | None = None
    ) -> HttpResponse:
        table = _stored(id)
        guards.require_no_stake(actor(request), table)
        game = game_view(table, None)
        chosen = next((each for each in game["seats"] if each["seat"] == seat), None)
        back = reverse("admin:games_game_change", args=[id])
        return self.ask(request, act, do, back, game=game, chosen=chosen)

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
            chat=chat.select_related("author").order_by("number"),
            earlier_chat=table.chat_count > LATEST_CHAT,
            reports=Report.objects.filter(game=table.id).order_by("-id")[:PAGE],
            audit=words.audit_lines(audit),
            here=reverse("admin:games_game_change", args=[table.id]),
        )


def _stored(game_id: UUID) -> Table:
    if table := load(game_id):
        return table
    raise Game.DoesNotExist
