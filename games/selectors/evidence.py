"""Reports with what a moderator needs to judge them, in a few queries for any number."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from accounts.models import User
from games.engine.log import Fields
from games.models import ChatMessage, Report, Seat, SeatState
from games.projections.game import game_view
from games.store.load import load_many

BEFORE, AFTER, LATEST = 3, 2, 5


class Case(NamedTuple):
    report: Report
    game: Fields | None  # As an onlooker sees it.
    chat: list[ChatMessage]  # Round the reported message, else the player's or the game's latest.
    reports_against: int


def reports() -> QuerySet[Report]:
    return Report.objects.select_related("reporter", "player", "message")


def about(user: User) -> Q:
    """A report about a game that names no player is about everyone who sat in it."""
    sat_in = Seat.objects.filter(user=user, state=SeatState.TAKEN).values("game")
    return Q(player=user) | Q(player=None, game__in=sat_in)


def reports_for(moderator: User) -> QuerySet[Report]:
    """Every list, page and mail of reports starts here: nobody sees one about themselves."""
    return reports().exclude(about(moderator))


def cases(found: Sequence[Report]) -> list[Case]:
    tables = {table.id: table for table in load_many({r.game_id for r in found if r.game_id})}
    against = Report.objects.filter(player__in={r.player_id for r in found if r.player_id})
    counts = dict(against.values_list("player").annotate(Count("id")))
    spans = {}
    for report in found:
        if report.message:
            spans[report] = range(report.message.number - BEFORE, report.message.number + AFTER + 1)
        elif report.game_id:
            last = tables[report.game_id].chat_count
            spans[report] = range(last - LATEST + 1, last + 1)
    nearby = _within(spans)
    latest = _latest_by({r.player_id for r in found if r.player_id and not r.game_id})
    return [
        Case(
            report,
            game_view(tables[report.game_id], None) if report.game_id else None,
            [m for m in nearby if m.game_id == report.game_id and m.number in spans[report]]
            if report.game_id
            else [m for m in latest if m.author_id == report.player_id],
            counts.get(report.player_id, 0),
        )
        for report in found
    ]


def _within(spans: dict[Report, range]) -> list[ChatMessage]:
    wanted = Q(pk__in=[])
    for report, span in spans.items():
        wanted |= Q(game=report.game_id, number__gte=span.start, number__lt=span.stop)
    return list(ChatMessage.objects.filter(wanted).select_related("author").order_by("number"))


def _latest_by(user_ids: set[int]) -> list[ChatMessage]:
    age = Window(RowNumber(), partition_by="author", order_by=F("id").desc())
    said = ChatMessage.objects.filter(author__in=user_ids).annotate(age=age).filter(age__lte=LATEST)
    return list(said.select_related("author").order_by("id"))
