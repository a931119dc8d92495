"""Gives tournaments back the time of the operator's pause. An announced start keeps its date."""

from datetime import datetime

from django.db.models import F

from config.db.locks import lock_rows
from games.models import OPEN, Status
from games.play import hooks
from games.tournaments.models import Tournament


def _put_off(began: datetime, now: datetime) -> None:
    lock_rows(Tournament, Tournament.objects.filter(status__in=OPEN).values_list("pk", flat=True))
    gap = now - began
    undated = Tournament.objects.filter(status=Status.WAITING, starts_at=None)
    # One that is due already, as when its organiser has gone, waits no longer.
    undated.filter(due_at__gt=began, organiser__deleted_at=None).update(due_at=F("due_at") + gap)
    running = Tournament.objects.filter(status=Status.ACTIVE)
    running.filter(stage_started_at__gt=began).update(stage_started_at=now)
    running.filter(stage_started_at__lte=began).update(stage_started_at=F("stage_started_at") + gap)


hooks.on_resume.append(_put_off)
