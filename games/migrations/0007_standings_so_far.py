"""Notes what 1.0 had counted, and whose rating is established by it. No rating changes."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Count, F


def describe_standings(apps: Apps, _editor: object) -> None:
    standings = apps.get_model("games", "Standing").objects
    seats = apps.get_model("games", "Seat").objects
    standings.update(early_games=F("rated_games"))
    real = seats.filter(status="finished", game__rated=True, game__last_round__isnull=False)
    tallies = real.values("user").annotate(
        games=Count("game", distinct=True), people=Count("game__seats__user", distinct=True)
    )
    # Three opponents and the player.
    proven = tallies.filter(games__gte=5, people__gte=4).values("user")
    standings.filter(user__in=proven).update(established=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0006_shares_and_established")]

    operations = [migrations.RunPython(describe_standings, migrations.RunPython.noop)]
