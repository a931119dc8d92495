"""Open reports, grouped by the player whom they are about, in a few queries for any number."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, Exists, Max, OuterRef, QuerySet

from accounts.models import Sanction, User
from games.models import ChatMessage, Report, ReportStatus
from games.moderation.selectors.evidence import first_rows


class PlayerCase(NamedTuple):
    player: User
    reports: list[Report]  # The oldest of those that are open.
    report_count: int
    reporter_count: int
    last_report: int | None
    reported: list[ChatMessage]  # The player's messages that open reports point to.
    latest: list[ChatMessage]  # Their other messages: first those in the reported games.
    sanctions: list[Sanction]  # Newest first.


def first_of_each(reports: QuerySet[Report]) -> QuerySet[Report]:
    """The oldest open report about each player, and each open one about a game alone."""
    waiting = Report.objects.filter(status=ReportStatus.OPEN)
    earlier = waiting.filter(player=OuterRef("player"), pk__lt=OuterRef("pk"))
    return reports.filter(~Exists(earlier), status=ReportStatus.OPEN)


def about(players: Sequence[User], most: int) -> dict[int, PlayerCase]:
    """Each player's case, with at most `most` of each kind of row."""
    waiting = Report.objects.filter(status=ReportStatus.OPEN, player__in=players)
    counts = waiting.values_list("player").annotate(
        Count("id"), Count("reporter", distinct=True), Max("id")
    )
    numbers: dict[int, tuple[int, int, int | None]] = {row[0]: row[1:] for row in counts}
    reports = first_rows(waiting.select_related("reporter", "message"), ["player"], ["id"], most)

    said = ChatMessage.objects.filter(author__in=players).select_related("author")
    pointed_to = waiting.exclude(message=None).values("message")
    reported = first_rows(said.filter(pk__in=pointed_to), ["author"], ["-id"], most)
    in_reported_game = Exists(waiting.filter(player=OuterRef("author"), game=OuterRef("game")))
    others = said.exclude(pk__in=pointed_to).exclude(text="").alias(near=in_reported_game)
    latest = first_rows(others, ["author"], ["-near", "-id"], most)

    past = Sanction.objects.filter(user__in=players).select_related("appeal")
    sanctions = first_rows(past, ["user"], ["-id"], most)
    return {
        player.pk: PlayerCase(
            player,
            [report for report in reports if report.player_id == player.pk],
            *numbers.get(player.pk, (0, 0, None)),
            [message for message in reported if message.author_id == player.pk],
            [message for message in latest if message.author_id == player.pk],
            [sanction for sanction in sanctions if sanction.user_id == player.pk],
        )
        for player in players
    }
