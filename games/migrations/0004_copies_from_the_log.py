"""Fills the columns that repeat what a game's row or log already says."""

from collections import defaultdict

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import OuterRef, Subquery
from django.db.models.fields.json import KT
from django.db.models.functions import Coalesce, Left


def copy_to_seats(apps: Apps, _editor: object) -> None:
    seats = apps.get_model("games", "Seat").objects
    game = apps.get_model("games", "Game").objects.filter(pk=OuterRef("game"))
    seats.filter(status__in=["finished", "aborted"]).update(
        finished_at=Subquery(game.values("finished_at"))
    )
    forfeit = apps.get_model("games", "MoveLogEntry").objects.filter(
        game=OuterRef("game"), seat=OuterRef("number"), type="forfeit"
    )
    # Whatever a damaged log holds, it must not stop the upgrade.
    reason = Subquery(forfeit.values(reason=Left(KT("fields__reason"), 8))[:1])
    seats.filter(forfeit_order__isnull=False).update(
        forfeit_reason=Coalesce(reason, "forfeit_reason")
    )


def note_removals(apps: Apps, _editor: object) -> None:
    games = apps.get_model("games", "Game").objects
    log = apps.get_model("games", "MoveLogEntry").objects.filter(user__isnull=False)
    seating = log.filter(game__in=log.filter(fields__has_key="removed").values("game"))
    removed = defaultdict(set)
    for game, user, fields in seating.order_by("game", "seq").values_list("game", "user", "fields"):
        if "removed" in fields:
            removed[game].add(user)
        else:
            removed[game].discard(user)
    for game, users in removed.items():
        games.filter(pk=game).update(removed=" ".join(map(str, sorted(users))))


class Migration(migrations.Migration):
    dependencies = [("games", "0003_limits_and_absence")]

    operations = [
        migrations.RunPython(copy_to_seats, migrations.RunPython.noop),
        migrations.RunPython(note_removals, migrations.RunPython.noop),
    ]
