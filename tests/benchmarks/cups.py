"""Fills a database with the largest tournaments. It runs in `eights manage shell`."""

import json
import sys
from time import process_time
from uuid import uuid4

from django.db import connection, transaction
from django.db.models import F

from accounts.auth import tokens
from accounts.mail.queue import composers
from accounts.models import User
from config import clock
from games.models import Game, Seat, Status
from games.tournaments import organising, stages, tallies
from games.tournaments.models import Entrant, Tournament

ENTRANTS, STAGES = Tournament.MAX_ENTRANTS, Tournament.MAX_STAGES


def _say(value):
    sys.stdout.write(f"\n{json.dumps(value, default=str)}\n")


def _people():
    return list(User.objects.order_by("id")[:ENTRANTS])


def _announce(organiser, people, **fields):
    cup = organising.create(
        organiser.pk, name="Cup", stages=STAGES, table_size=4, visibility="public", **fields
    )
    now = clock.now()
    Entrant.objects.bulk_create(Entrant(tournament=cup, user=one, joined_at=now) for one in people)
    Tournament.objects.filter(pk=cup.pk).update(entrant_count=len(people))
    return cup


@transaction.atomic
def accounts(waiting):
    """Says each account's id, name and token, and the ids of `waiting` full tournaments."""
    User.objects.bulk_create(User(username=f"player{n}") for n in range(ENTRANTS + 2))
    everyone = [(u.pk, u.username, tokens.issue(u)[1]) for u in User.objects.order_by("id")]
    people = _people()
    _say([everyone, [_announce(people[0], people).pk for _ in range(waiting)]])


@transaction.atomic
def at_the_last_stage():
    """Says the id of a tournament whose earlier stages were dealt, and given results in SQL."""
    people = _people()
    cup = _announce(people[0], people)
    for _ in range(STAGES - 1):
        reading = stages.read(cup.pk)
        stages.begin_stage(reading)
    now, games = clock.now(), Game.objects.filter(tournament_id=cup.pk)
    ended = {"status": Status.FINISHED, "finished_at": now}
    Seat.objects.filter(game__in=games).update(
        **ended, rank=F("number") + 1, points_counted=F("id") % 50
    )
    games.update(**ended, end_reason="round_limit", winner=0, due_at=None, deadline=None)
    tallies.recount(cup.pk, [each.pk for each in people])
    stages.begin_stage(stages.read(cup.pk))
    _say(cup.pk)


@transaction.atomic
def finished_copies(original, organiser_id, count, entrants):
    """Copies a tournament and some of its entrants. A list reads no game, so none is copied."""
    row = Tournament.objects.values().get(pk=original)
    row |= {"status": Status.FINISHED, "end_reason": "last_stage", "due_at": None}
    row |= {"organiser_id": organiser_id, "entrant_count": entrants}
    copies = Tournament.objects.bulk_create(
        Tournament(**row | {"id": uuid4()}) for _ in range(count)
    )
    copied = [f.column for f in Entrant._meta.concrete_fields if not f.primary_key]
    copied.remove("tournament_id")
    # A few entrants alone would lack their opponents.
    values = [name if name != "tally" or entrants == ENTRANTS else "NULL" for name in copied]
    with connection.cursor() as cursor:
        for copy in copies:
            cursor.execute(
                f"INSERT INTO tournaments_entrant (tournament_id, {', '.join(copied)})"
                f" SELECT %s, {', '.join(values)} FROM tournaments_entrant"
                " WHERE tournament_id = %s LIMIT %s",
                [copy.pk, original, entrants],
            )
    _say(copies[0].pk)


def word_the_mails(finished):
    """Says how often the standings are worked out for every entrant's mail, and the CPU seconds."""
    progress, calls = tallies.progress, []
    tallies.progress = lambda cup: calls.append(cup) or progress(cup)
    people, began = _people(), process_time()
    for person in people:
        composers["tournament_over"](person, {"tournament": finished})
    _say([len(calls), process_time() - began])


def analyse():
    """Does now what Postgres would otherwise do in the middle of a measurement."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
    _say(None)
