"""Reports with what a moderator needs to judge them, in a few queries for any number."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from django.db.models import Count, F, Model, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from accounts.models import User
from games.engine.log import Fields
from games.models import ChatMessage, Report, Seat, SeatState
from games.projections.game import game_view
from games.store.load import load_many

Row = TypeVar("Row", bound=Model)
BEFORE, AFTER, LATEST = 3, 2, 5


class Case(NamedTuple):
    report: Report
    game: Fields | None  # As an onlooker sees it. None too if it is damaged.
    chat: list[ChatMessage]  # Round the reported message, else the player's or the game's latest.
    reports_against: int


def reports() -> QuerySet[Report]:
    return Report.objects.select_related("reporter", "player", "message", "game")


def about(user: User) -> Q:
    """Matches the reports about a player, and those that name only a game in which they sat."""
    sat_in = Seat.objects.filter(user=user, state=SeatState.TAKEN).values("game")
    return Q(player=user) | Q(player=None, game__in=sat_in)


def reports_for(moderator: User) -> QuerySet[Report]:
    """The reports that one may read: none about oneself. Every list, page and mail starts here."""
    return reports().exclude(about(moderator))


def cases(found: Sequence[Report]) -> list[Case]:
    tables = {table.id: table for table in load_many({r.game_id for r in found if r.game_id})}
    against = Report.objects.filter(player__in={r.player_id for r in found if r.player_id})
    counts = dict(against.values_list("player").annotate(Count("id")))
    spans = {}
    for report in found:
        if report.message:
            spans[report] = range(report.message.number - BEFORE, report.message.number + AFTER + 1)
        elif report.game and not report.player_id:
            last = report.game.chat_count
            spans[report] = range(last - LATEST + 1, last + 1)
    nearby = _within(spans)
    latest = _latest_by([report for report in found if report not in spans])
    return [
        Case(
            report,
            game_view(tables[report.game_id], None) if report.game_id in tables else None,
            [m for m in nearby if m.game_id == report.game_id and m.number in spans[report]]
            if report in spans
            else [
                m
                for m in latest
                if m.author_id == report.player_id and report.game_id in (None, m.game_id)
            ][-LATEST:],
            counts.get(report.player_id, 0),
        )
        for report in found
    ]


def _within(spans: dict[Report, range]) -> list[ChatMessage]:
    wanted = Q(pk__in=[])
    for report, span in spans.items():
        wanted |= Q(game=report.game_id, number__gte=span.start, number__lt=span.stop)
    return list(ChatMessage.objects.filter(wanted).select_related("author").order_by("number"))


def _latest_by(found: Sequence[Report]) -> list[ChatMessage]:
    """The reported players' latest messages: in the game, where a report names one."""
    anywhere = Q(author__in={report.player_id for report in found if not report.game_id})
    in_games = Q(pk__in=[])
    for report in found:
        if report.game_id:
            in_games |= Q(author=report.player_id, game=report.game_id)
    said = ChatMessage.objects.select_related("author")
    latest = {
        *first_rows(said.filter(anywhere), ["author"], ["-id"], LATEST),
        *first_rows(said.filter(in_games), ["author", "game"], ["-id"], LATEST),
    }
    return sorted(latest, key=lambda message: message.pk)


def first_rows(rows: QuerySet[Row], group: list[str], ordering: list[str], most: int) -> list[Row]:
    """The first `most` of each group, in one query."""
    place = Window(RowNumber(), partition_by=[F(name) for name in group], order_by=ordering)
    return list(rows.annotate(place=place).filter(place__lte=most).order_by("place"))
