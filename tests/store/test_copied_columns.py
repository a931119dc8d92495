from importlib import import_module

from django.apps import apps

from games.models import Game, Seat
from tests.support.players import ok, seat_all
from tests.support.rows import game_rows

migration = import_module("games.migrations.0004_copies_from_the_log")


def test_the_upgrade_fills_them_as_play_would_have(ana, ben, cat):
    ok(ben.act(seat_all([ana, ben]), "resign"))
    table = ana.create(invite=["ben", "cat"])
    for seat in (1, 2):
        ok(ana.http.delete(f"games/{table['id']}/seats/{seat}/"))
    ok(ana.act(table, "invitations", username="cat"))
    played = game_rows()
    Game.objects.update(removed="")
    Seat.objects.update(finished_at=None, forfeit_reason="")
    assert game_rows() != played
    migration.copy_to_seats(apps, None)
    migration.note_removals(apps, None)
    assert game_rows() == played
