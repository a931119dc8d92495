"""Release 1.0 kept a sanction only in the account's columns."""

from datetime import UTC, datetime, timedelta
from importlib import import_module

from django.apps import apps
from django.db import connection
from django.utils import timezone

from accounts.models import Appeal, Sanction, User
from accounts.models.user import is_suspended
from accounts.sanctions import audit
from tests.moderation.desk import user_page
from tests.support.players import ok, refused

migration = import_module("accounts.migrations.0004_rows_for_earlier_sanctions")


def test_they_stay_in_force_and_can_be_lifted_and_appealed(mod, seer, player):
    now = timezone.now()
    for_good = datetime(9999, 1, 1, tzinfo=UTC)
    banned = player("banned", suspended_at=now, suspension_reason="Abuse", muted_until=for_good)
    muted = player("muted", muted_until=now + timedelta(days=1))
    served = player("served", suspended_at=now, suspended_until=now)
    audit.record(mod.user, "suspend", "Abuse", user=banned.user)
    audit.record(mod.user, "mute", "Ana complained", user=muted.user)
    migration.add_rows(apps, connection.schema_editor())

    suspended = [user for user in User.objects.all() if user.suspended]
    assert suspended == list(User.objects.filter(is_suspended())) == [banned.user]
    refused(banned.get("me/"), 403, "suspended")
    refused(served.post("me/appeal/", text="Too late"), 409, "not_sanctioned")
    held = ok(banned.get("me/appeal/"))["sanctions"]
    assert [(each["kind"], each["until"]) for each in held] == [
        ("suspension", None),
        ("mute", None),
    ]
    assert ok(muted.post("me/appeal/", text="Why?"), 201)["reason"] is None
    mod.do(user_page(muted, "unmute"))
    assert Sanction.objects.get(user=muted.user).ended_at

    ok(banned.post("me/appeal/", text="Sorry"), 201)
    grant = f"accounts/appeal/{Appeal.objects.latest('id').pk}/grant/"
    mod.is_refused(grant, 403, "You imposed this suspension")
    seer.do(grant)
    assert ok(banned.get("me/"))["muted_until"]
