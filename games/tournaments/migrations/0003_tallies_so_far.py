"""Stores what each tournament's games have added up to so far."""

from collections import defaultdict
from itertools import groupby
from typing import Any

from django.db import migrations
from django.utils import timezone

POINT = 120


def worth(own: Any, others: list[Any], void: bool) -> int:
    if own.rank is None or void:
        return POINT // 2
    if own.forfeit_order is not None:
        return 0
    halves: int = sum((other.rank > own.rank) + (other.rank >= own.rank) for other in others)
    return POINT * halves // (2 * len(others))


def tallies(Seat: Any, tournament: Any) -> dict[int, dict[str, Any]]:
    """By account. In a finished tournament a voided game still counts as played, as in 1.1."""
    found: dict[int, dict[str, Any]] = defaultdict(
        lambda: {"points": 0, "card_points": 0, "forfeits_running": 0, "opponents": [], "seats": []}
    )
    seats = (
        Seat.objects.filter(game__tournament_id=tournament.pk, status__in=["finished", "aborted"])
        .order_by("game__stage", "game_id", "number")
        .values_list(
            *("game_id", "game__voided_at", "number", "user_id", "rank", "forfeit_order"),
            *("points_counted", "score"),
            named=True,
        )
    )
    for _, together in groupby(seats, lambda seat: seat.game_id):
        table = list(together)
        void = table[0].game__voided_at is not None and tournament.status != "finished"
        for own in table:
            tally, others = found[own.user_id], [seat for seat in table if seat is not own]
            tally["points"] += worth(own, others, void)
            if own.rank and not void:
                won = own.points_counted
                tally["card_points"] += own.score if won is None else won
            forfeited = own.forfeit_order is not None
            tally["forfeits_running"] = tally["forfeits_running"] + 1 if forfeited else 0
            tally["opponents"] += [other.user_id for other in others]
            tally["seats"].append(own.number)
    return found


def fill(apps: Any, schema_editor: Any) -> None:
    Entrant = apps.get_model("tournaments", "Entrant")
    Game, Seat = apps.get_model("games", "Game"), apps.get_model("games", "Seat")
    for tournament in apps.get_model("tournaments", "Tournament").objects.all():
        counted = tallies(Seat, tournament)
        entrants = list(Entrant.objects.filter(tournament=tournament, barred=False))
        for entrant in entrants:
            entrant.tally = counted.get(entrant.user_id)
        Entrant.objects.bulk_update([each for each in entrants if each.tally], ["tally"], 100)
        latest = Game.objects.filter(tournament_id=tournament.pk, stage=tournament.stage)
        dealt_at = latest.order_by("created_at").values_list("created_at", flat=True).first()
        tournament.stage_started_at = dealt_at
        tournament.entrant_count = len(entrants)
        tournament.standings_kept_at = timezone.now() if tournament.status == "finished" else None
        tournament.save()


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0002_tallies_and_corrections"),
        ("games", "0007_standings_so_far"),
    ]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
